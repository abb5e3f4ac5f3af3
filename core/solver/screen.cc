#include "solver/screen.h"

namespace enet {
namespace {

// Admitting features this close to their threshold saves passes over X.
constexpr double kClose = 0.85;

using Chunk = Eigen::Matrix<double, Eigen::Dynamic, 1, 0, kFeaturesInChunk>;

}  // namespace

Screen::Screen(const Problem& problem, const Penalty& penalty, Index tasks, Context& context)
    : problem_(problem),
      penalty_(penalty),
      tasks_(tasks),
      context_(context),
      errors_(problem.design().estimate_errors(context)),
      rising_(problem.features()),
      falling_(problem.features()) {
  context.for_ranges(rising_.size(), kFeaturesInChunk, cost_of(20, rising_.size()),
                     [&](Index begin, Index end) {
                       for (Index j = begin; j < end; ++j) {
                         const FeaturePenalty feature = penalty.of(j);
                         const double score = std::min(inverse_or_zero(feature.lasso), 1e305);
                         rising_[j] = feature.upper > 0 ? score : 0;
                         falling_[j] = feature.lower < 0 ? score : 0;
                       }
                     });
}

double Screen::score(Eigen::Ref<Vector> correlations, double residual_norm, Index first) const {
  const ScoreRule rule{&rising_[first], &falling_[first], &errors_[first], residual_norm};
  return kernels().score(rule, correlations.data(), correlations.size());
}

void Screen::exclude(IndexSpan features) {
  for (const Index j : features) rising_[j] = falling_[j] = 0;
  std::erase_if(violators_, [&](const auto& violator) {
    return rising_[violator.feature] == 0 && falling_[violator.feature] == 0;
  });
}

// Leaves each point's norms over its tasks in the first columns.
void Screen::merge_tasks(TableRef correlations) const {
  for (Index i = 0; tasks_ > 1 && i < correlations.cols() / tasks_; ++i) {
    correlations.col(i) = correlations.middleCols(i * tasks_, tasks_).rowwise().norm().eval();
  }
}

void Screen::observe_origin(Table correlations) {
  merge_tasks(correlations);
  latest_ = {0, correlations.col(0), 0};
  latest_.level = top_score();
}

Index Screen::observe(std::span<const Point> points, Table residuals) {
  const Index count = std::ssize(points);
  Vector norms(count);
  Vector levels(count);
  for (Index i = 0; i < count; ++i) {
    norms[i] = residuals.middleCols(i * tasks_, tasks_).norm();
    levels[i] = penalty_.level(points[i].alpha);
  }
  const Index last = count - 1;
  const Index second = std::max<Index>(0, last - 4);
  if (count == 1 && latest_.level > levels[0]) std::swap(earlier_, latest_);
  const auto prepare = [&](Observation& observation, Index i) {
    observation.level = levels[i];
    observation.residual_norm = norms[i];
    observation.correlations.resize(problem_.features());
  };
  prepare(latest_, last);
  if (count > 1) prepare(earlier_, second);

  struct Failure {
    Index point;
    std::vector<Violator> violators;
  };
  std::vector<Failure> first_failures(ceil_div(problem_.features(), kFeaturesInChunk));
  const auto check_chunk = [&](Index first, TableRef chunk) {
    merge_tasks(chunk);
    latest_.correlations.segment(first, chunk.rows()) = chunk.col(last);
    if (count > 1) earlier_.correlations.segment(first, chunk.rows()) = chunk.col(second);
    auto& [i, violators] = first_failures[first / kFeaturesInChunk];
    while (i < count && score(chunk.col(i), norms[i], first) <= levels[i]) ++i;
    if (i == count) return;
    for (Index k = 0; k < chunk.rows(); ++k) {
      if (chunk(k, i) > levels[i])
        violators.push_back({chunk(k, i), static_cast<std::int32_t>(first + k)});
    }
  };
  problem_.estimate_correlations(std::move(residuals), check_chunk, context_);
  if (points[last].alpha == kInfinity) latest_.level = top_score();

  const Index optimal = std::ranges::min_element(first_failures, {}, &Failure::point)->point;
  violators_.clear();
  for (const auto& [point, violators] : first_failures) {
    if (point == optimal) violators_.insert(violators_.end(), violators.begin(), violators.end());
  }
  return optimal;
}

double Screen::top_score(double residual_norm) const {
  double top = 0;
  for (Index first = 0; first < rising_.size(); first += kFeaturesInChunk) {
    Chunk chunk =
        latest_.correlations.segment(first, std::min(kFeaturesInChunk, rising_.size() - first));
    top = std::max(top, score(chunk, residual_norm, first));
  }
  return top;
}

Screen::Choice Screen::choose(double level, Index room, Index spare) const {
  // While the active set holds, each correlation is linear in alpha.
  const double span = earlier_.level - latest_.level;
  const double ahead = span > 0 ? std::clamp((latest_.level - level) / span, -1.0, 16.0) : 0;
  std::vector<std::vector<Violator>> close_in_chunk(
      ceil_div(problem_.features(), kFeaturesInChunk));
  const auto find_close = [&](Index first, Index end) {
    Chunk foreseen = latest_.correlations.segment(first, end - first);
    if (ahead != 0)
      foreseen += ahead * (foreseen - earlier_.correlations.segment(first, end - first));
    double top = score(foreseen, latest_.residual_norm, first);
    for (auto violator = std::ranges::lower_bound(violators_, first, {}, &Violator::feature);
         violator != violators_.end() && violator->feature < end; ++violator) {
      foreseen[violator->feature - first] =
          std::max(foreseen[violator->feature - first], violator->score);
      top = std::max(top, violator->score);
    }
    if (top <= kClose * level) return;
    for (auto j = static_cast<std::int32_t>(first); j < end; ++j) {
      if (foreseen[j - first] > kClose * level)
        close_in_chunk[first / kFeaturesInChunk].push_back({foreseen[j - first], j});
    }
  };
  context_.for_ranges(problem_.features(), kFeaturesInChunk, cost_of(6, problem_.features()),
                      find_close);
  std::vector<Violator> close;
  for (const auto& chunk : close_in_chunk) close.insert(close.end(), chunk.begin(), chunk.end());

  Choice choice;
  choice.needed = std::ranges::count_if(close, [&](const Violator& v) { return v.score > level; });
  const Index taken = std::min({std::ssize(close), room, choice.needed + spare});
  std::ranges::nth_element(close, close.begin() + taken, {},
                           [](const Violator& v) { return std::pair(-v.score, v.feature); });
  for (Index k = 0; k < taken; ++k) choice.features.push_back(close[k].feature);
  std::ranges::sort(choice.features);
  return choice;
}

IndexList Screen::leaders() const {
  const double least_top = top_score(-latest_.residual_norm);
  Vector most = latest_.correlations;
  score(most, latest_.residual_norm, 0);
  IndexList features;
  for (std::int32_t j = 0; j < most.size(); ++j) {
    if (most[j] > 0 && most[j] >= least_top) features.push_back(j);
  }
  return features;
}

}  // namespace enet
