// Streams generated rows through enet_moments_add on one thread, and compares its rate with that of
// the double-precision Gram kernel alone. Generating is off the clock.
#include <algorithm>
#include <chrono>
#include <cstdint>
#include <fstream>
#include <string>
#include <vector>

#include "check.h"
#include "kernels/kernels.h"

namespace {

using enet::Index;
using enet::kBlockRows;
using enet::kPanelSize;
using enet::kPanelWidth;

constexpr Index kFeatures = 100;
constexpr Index kColumns = kFeatures + 1;  // with y
constexpr Index kBatchRows = 10'000;
constexpr double kFlopsPerRow = kColumns * (kColumns + 1);  // one triangle

template <typename Work>
double seconds_for(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

// Values in [0, 1) from a Weyl sequence and one multiplication, which is random enough to time.
void generate(std::vector<double>& values, std::uint64_t& state) {
  for (double& value : values) {
    state += 0x9E3779B97F4A7C15;
    value = static_cast<double>(((state ^ (state >> 32)) * 0xD6E8FEB86659FD93) >> 11) * 0x1p-53;
  }
}

// The kernel on one triangle of the same Gram matrix, from panels that are already packed and in
// the cache.
class BareKernel {
 public:
  BareKernel() {
    std::uint64_t state = 0;
    generate(panels_, state);
  }

  double seconds_for_blocks(Index blocks) {
    return seconds_for([&] {
      for (Index block = 0; block < blocks; ++block) add_block();
    });
  }

 private:
  static constexpr Index kPanels = enet::ceil_div(kColumns, kPanelWidth);
  static constexpr Index kStride = kPanels * kPanelWidth;

  void add_block() {
    for (Index right = 0; right < kPanels; ++right) {
      for (Index left = right; left < kPanels; ++left) {
        enet::kernels().multiply_panels(
            &panels_[left * kPanelSize], std::min(kPanelWidth, kColumns - left * kPanelWidth),
            &panels_[right * kPanelSize], kBlockRows,
            &gram_[(left * kStride + right) * kPanelWidth], kStride, {});
      }
    }
  }

  std::vector<double> panels_ = std::vector<double>(kPanels * kPanelSize);
  std::vector<double> gram_ = std::vector<double>(kStride * kStride);
};

// Not getrusage, whose peak includes that of the process that started this one.
double peak_megabytes() {
  std::ifstream status("/proc/self/status");
  std::string word;
  while (status >> word && word != "VmHWM:") continue;
  double kilobytes = 0;
  status >> kilobytes;
  return kilobytes * 1024 / 1e6;
}

void print_rate(const char* name, double rows_per_second) {
  printf("%-17s %5.2f million rows/s, %5.1f GFLOP/s\n", name, rows_per_second / 1e6,
         rows_per_second * kFlopsPerRow / 1e9);
}

}  // namespace

int main(int argc, char** argv) {
  const Index batches = argc == 2 ? strtoll(argv[1], nullptr, 10) / kBatchRows : 0;
  if (batches < 1) {
    fputs("usage: stream ROWS, with at least 10000 rows\n", stderr);
    return EXIT_FAILURE;
  }
  std::vector<double> x(kBatchRows * kFeatures);
  std::vector<double> y(kBatchRows);
  std::uint64_t state = 1;
  enet_matrix* batch = nullptr;
  enet_moments* moments = nullptr;
  check(enet_moments_create(kFeatures, 1, &moments));

  // The two take turns, so that a change in the machine's speed falls on both alike.
  constexpr Index kBlocksPerTurn = 10;
  BareKernel kernel;
  double kernel_seconds = 0;
  double seconds = 0;
  double first_peak = 0;
  for (Index done = 0; done < batches; ++done) {
    kernel.seconds_for_blocks(1);
    kernel_seconds += kernel.seconds_for_blocks(kBlocksPerTurn);
    generate(x, state);
    generate(y, state);
    seconds += seconds_for([&] {
      check(enet_matrix_dense_f64(x.data(), std::ssize(x), kBatchRows, kFeatures, kFeatures, 1,
                                  &batch));
      check(enet_moments_add(moments, batch, y.data(), kBatchRows, nullptr, 0, 1));
      enet_matrix_free(batch);
    });
    if (done == 0) first_peak = peak_megabytes();
  }

  const auto rows = static_cast<double>(enet_moments_rows(moments));
  const double bare = static_cast<double>(batches * kBlocksPerTurn * kBlockRows) / kernel_seconds;
  enet_moments_free(moments);
  printf("%.0f rows in %.2f s on one thread, at %.0f%% of the %s kernel's rate\n", rows, seconds,
         100 * rows / seconds / bare, enet::kernels().name);
  print_rate("enet_moments_add", rows / seconds);
  print_rate("the kernel alone", bare);
  printf("peak memory %.1f MB after the first batch, %.1f MB at the end\n", first_peak,
         peak_megabytes());
}
