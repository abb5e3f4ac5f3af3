// The default solver chooses its method by the problem's shape and size. These problems are large
// enough to reach each method, and to start threads.
#include <gtest/gtest.h>

#include <cmath>

#include "tests/medium/workloads.h"
#include "tests/support/assertions.h"
#include "tests/support/optimality.h"

namespace enet_test {
namespace {

class Route : public testing::TestWithParam<Workload> {
 protected:
  Route() : data(GetParam().make_data()), options(GetParam().options) {
    options.alpha = *options.alpha * lasso_alpha_max(data, options);
  }

  Dataset dataset() const { return {data, GetParam().layout, GetParam().precision}; }

  // With too many active features to factor, the default is a gap of 1e-8, which leaves a gradient
  // of up to its square root.
  double tolerance() const { return GetParam().exact ? 1e-9 : 1e-4; }

  Data data;
  Options options;
};

INSTANTIATE_TEST_SUITE_P(Workloads, Route, testing::ValuesIn(workloads()),
                         [](const auto& workload) { return workload.param.name; });

TEST_P(Route, FitIsOptimalWithTheSameBitsOnAnyThreadsAndTrueGapsAtAnyTol) {
  options.threads = 1;
  const Model model = fit(dataset(), options);
  ASSERT_TRUE(is_optimal(data, options, model, tolerance()));
  EXPECT_TRUE(meets_tol(data, options, model, 1e-8));
  EXPECT_GE(model.nonzero_counts[0], GetParam().least_active);

  for (const std::int32_t threads : {2, 5}) {
    options.threads = threads;
    const Model threaded = fit(dataset(), options);
    EXPECT_TRUE(within(threaded.coefficients, model.coefficients, 0, 0)) << threads << " threads";
    EXPECT_EQ(threaded.intercepts, model.intercepts);
    EXPECT_EQ(threaded.dual_gaps, model.dual_gaps);
  }

  options.threads = 1;
  Solution optimum = model;
  if (!GetParam().exact) {
    options.tol = 1e-12;
    optimum = fit(dataset(), options);
    ASSERT_TRUE(is_optimal(data, options, optimum, 1e-6));
  }
  EXPECT_TRUE(reports_truly(data, options, model, optimum));

  for (const double tol : {1e-2, 1e-4}) {
    options.tol = tol;
    const Model loose = fit(dataset(), options);
    EXPECT_TRUE(reports_truly(data, options, loose, optimum)) << "tol " << tol;
    EXPECT_TRUE(meets_tol(data, options, loose, tol)) << "tol " << tol;
  }
}

// X is too large for its converted columns to be kept as a matter of course.
TEST(CyclicRoute, TakesTheSameSweepsInEveryLayout) {
  const Data data = random_data({.rows = 200, .features = 4000, .informative = 40});
  const Options options{.alpha = 0.05, .solver = ENET_SOLVER_CYCLIC, .tol = 1e-14, .max_iter = 5};
  const Model expected = fit({data, Layout::kCsc}, options);
  ASSERT_GT(expected.nonzero_counts[0], 40);
  for (const Layout layout : {Layout::kRowMajor, Layout::kColumnMajor}) {
    EXPECT_TRUE(near(fit({data, layout}, options).coefficients, expected.coefficients))
        << name(layout);
  }
}

// Paths and folds share work between their fits, so they have methods of their own.
class SharedRoute : public Route {
 protected:
  SharedRoute() {
    for (int k = 7; k >= 0; --k) options.alphas.push_back(*options.alpha * std::pow(1.4, k));
    options.threads = 1;
  }
};

std::vector<Workload> workloads_with_paths() {
  std::vector<Workload> chosen = workloads();
  std::erase_if(chosen, [](const Workload& workload) { return !workload.with_paths; });
  return chosen;
}

INSTANTIATE_TEST_SUITE_P(Workloads, SharedRoute, testing::ValuesIn(workloads_with_paths()),
                         [](const auto& workload) { return workload.param.name; });

TEST_P(SharedRoute, PathIsOptimalWithTheSameBitsOnAnyThreads) {
  const Path path = fit_path(dataset(), options);
  for (Index point = 0; point < path.size; ++point) {
    options.alpha = path.alphas[point];
    EXPECT_TRUE(is_optimal(data, options, path.model(point), tolerance())) << "point " << point;
  }
  for (const std::int32_t threads : {2, 5}) {
    options.threads = threads;
    EXPECT_TRUE(within(fit_path(dataset(), options).coefficients, path.coefficients, 0, 0));
  }
}

TEST_P(SharedRoute, FoldsEqualSeparateFitsWithTheSameBitsOnAnyThreads) {
  Split last;
  for (std::int32_t row = 0; row < data.rows; ++row) {
    options.fold_ids.push_back(row % 3);
    (row % 3 == 2 ? last.test : last.train).push_back(row);
  }
  const Cv cv = fit_cv(dataset(), options);
  EXPECT_TRUE(
      near({cv.fold_errors.back()}, held_out_errors(data, options, {last}), 100 * tolerance()));
  for (const std::int32_t threads : {2, 5}) {
    options.threads = threads;
    const Cv threaded = fit_cv(dataset(), options);
    EXPECT_EQ(threaded.fold_errors, cv.fold_errors);
    EXPECT_TRUE(within(threaded.best.coefficients, cv.best.coefficients, 0, 0));
  }
  options.alpha = cv.one_se.alpha;
  EXPECT_TRUE(is_optimal(data, options, cv.one_se, tolerance()));
}

}  // namespace
}  // namespace enet_test
