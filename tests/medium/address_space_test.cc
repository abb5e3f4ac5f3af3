// The limit that `ulimit -v` sets, as the system enforces it. The sanitizers cannot run under one.
#include <gtest/gtest.h>
#include <sys/resource.h>
#include <unistd.h>

#include <fstream>

#include "tests/support/assertions.h"
#include "tests/support/jobs.h"
#include "tests/support/random.h"

namespace enet_test {
namespace {

// While it lives, the process may map only this much more.
class Headroom {
 public:
  explicit Headroom(Index bytes) {
    Index pages = 0;
    std::ifstream("/proc/self/statm") >> pages;
    getrlimit(RLIMIT_AS, &usual_);
    const rlimit small{static_cast<rlim_t>(pages * sysconf(_SC_PAGESIZE) + bytes), usual_.rlim_max};
    EXPECT_EQ(setrlimit(RLIMIT_AS, &small), 0);
  }
  Headroom(const Headroom&) = delete;
  Headroom& operator=(const Headroom&) = delete;
  ~Headroom() { setrlimit(RLIMIT_AS, &usual_); }

 private:
  rlimit usual_{};
};

TEST(AddressSpace, WhatDoesNotFitIsRefusedAndWhatDoesIsRight) {
  const Data data = random_data({.rows = 5000, .features = 100});
  const Options options{.alpha = 0.01, .threads = 8};  // more stacks than there is room for
  const Model expected = fit(data, options);
  const Dataset modest(data);
  const double one = 1;
  const auto x = make<enet_matrix>(enet_matrix_dense_f64, &one, 1, 5000, 1'000'000'000, 0, 0);
  const Dataset huge(make<enet_dataset>(enet_dataset_create, x.get(), data.y.data(), 5000, 1));

  const Headroom headroom(Index{20} << 20);
  EXPECT_TRUE(refused([&] { fit(huge); }, ENET_OUT_OF_MEMORY, "out of memory"));
  EXPECT_TRUE(refused([&] { fit_cv(huge); }, ENET_OUT_OF_MEMORY, "out of memory"));
  EXPECT_TRUE(refused([] { make<enet_moments>(enet_moments_create, 16'384, 1); },
                      ENET_OUT_OF_MEMORY, "out of memory"));
  EXPECT_EQ(fit(modest, options).coefficients, expected.coefficients);
}

}  // namespace
}  // namespace enet_test
