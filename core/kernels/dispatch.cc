#include <algorithm>
#include <array>
#include <cstdlib>
#include <string_view>

#include "kernels/kernels.h"

namespace enet {

// Each build of kernels.cc defines one of these.
extern const Kernels avx512;
extern const Kernels avx2;
extern const Kernels neon;
extern const Kernels baseline;

std::span<const Kernels* const> supported_kernels() {
#if defined(__x86_64__)
  static constexpr std::array kAll = {&avx512, &avx2, &baseline};
  const bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                        __builtin_cpu_supports("bmi2");
  const bool has_avx512 =
      __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
      __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vnni");
  if (!has_avx2) return std::span(kAll).last(1);
  return std::span(kAll).last(has_avx512 ? 3 : 2);
#elif defined(__aarch64__)
  static constexpr std::array kAll = {&neon};
  return kAll;
#else
  static constexpr std::array kAll = {&baseline};
  return kAll;
#endif
}

const Kernels& kernels() {
  static const Kernels* const chosen = [] {
    const auto supported = supported_kernels();
    const char* wanted = std::getenv("ELASTICNET_KERNELS");
    for (const Kernels* set : supported) {
      if (wanted != nullptr && std::string_view(wanted) == set->name) return set;
    }
    return supported.front();
  }();
  return *chosen;
}

}  // namespace enet
