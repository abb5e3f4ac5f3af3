// Loops over one or two vectors.
#pragma once

#include "kernels/simd.h"

namespace enet {
namespace {

// Each row is summed in the same order, however many there are.
template <Index kRows, typename T>
HWY_INLINE void dot_together(const T* const* x, const double* y, Index size, double* out) {
  constexpr Index kSums = 4;  // hides the latency of an addition
  Pack sums[kRows][kSums];
  for (auto& row : sums) {
    for (Pack& sum : row) sum = broadcast(0);
  }
  Index i = 0;
  for (; i + kSums * kLanes <= size; i += kSums * kLanes) {
    for (Index r = 0; r < kRows; ++r) {
      // Widening short values leaves the processor no room to look ahead by itself.
      if constexpr (kRows > 1 || sizeof(T) == sizeof(std::int16_t))
        prefetch(x[r] + i, kStreamAhead);
      for (Index s = 0; s < kSums; ++s) {
        sums[r][s] = hn::MulAdd(load(x[r] + i + s * kLanes), load(y + i + s * kLanes), sums[r][s]);
      }
    }
  }
  for (; i + kLanes <= size; i += kLanes) {
    for (Index r = 0; r < kRows; ++r) {
      sums[r][0] = hn::MulAdd(load(x[r] + i), load(y + i), sums[r][0]);
    }
  }
#pragma GCC unroll 2
  for (Index r = 0; r < kRows; ++r) {
    const Pack total = (sums[r][0] + sums[r][1]) + (sums[r][2] + sums[r][3]);
    double sum = hn::GetLane(hn::SumOfLanes(kDoubles, total));
    for (Index k = i; k < size; ++k) sum += x[r][k] * y[k];
    out[r] = sum;
  }
}

template <typename T>
double dot(const T* x, const double* y, Index size) {
  double sum = 0;
  dot_together<1>(&x, y, size, &sum);
  return sum;
}

// Rows from the two halves go together, since memory serves two streams faster than one.
template <typename T>
void dot_rows(const T* table, Index stride, Index rows, const double* y, Index size, double* out) {
  const Index half = rows / 2;
  for (Index row = 0; row < half; ++row) {
    const T* pair[] = {table + row * stride, table + (half + row) * stride};
    double sums[2];
    dot_together<2>(pair, y, size, sums);
    out[row] = sums[0];
    out[half + row] = sums[1];
  }
  if (rows % 2 != 0) out[rows - 1] = dot(table + (rows - 1) * stride, y, size);
}

template <typename T>
void axpy(double factor, const T* x, double* y, Index size) {
  const Pack factors = broadcast(factor);
  Index i = 0;
#pragma GCC unroll 2
  for (; i + kLanes <= size; i += kLanes) {
    store(hn::MulAdd(factors, load(x + i), load(y + i)), y + i);
  }
  // One lane of the same instruction, so that an element's bits do not depend on its place.
  constexpr hn::CappedTag<double, 1> kOne;
  for (; i < size; ++i) {
    const auto sum = hn::MulAdd(hn::Set(kOne, factor), hn::Set(kOne, x[i]), hn::Set(kOne, y[i]));
    y[i] = hn::GetLane(sum);
  }
}

// Several columns at once spare loads and stores of `out`. An element's bits depend neither on
// their number nor on its place.
template <Index kCount, typename T>
HWY_INLINE void add_together(const T* table, Index stride, const std::int32_t* columns,
                             const double* factors, double* HWY_RESTRICT out, Index size) {
  const T* x[kCount];
  for (Index c = 0; c < kCount; ++c) x[c] = table + columns[c] * stride;
  Index i = 0;
  const auto add_packs = [&](auto tag, auto fetch) {
    for (constexpr Index kStep = hn::MaxLanes(decltype(tag)()); i + kStep <= size; i += kStep) {
      auto sum = load(tag, out + i);
      for (Index c = 0; c < kCount; ++c) {
        fetch(x[c] + i);
        sum = hn::MulAdd(hn::Set(tag, factors[c]), load(tag, x[c] + i), sum);
      }
      hn::StoreU(sum, tag, out + i);
    }
  };
  constexpr Index kStreamed = 4096;  // a column this long is likely to come from memory
  const auto nothing = [](const T* /*from*/) {};
  if (size >= kStreamed)
    add_packs(kDoubles, [](const T* from) { prefetch(from, kStreamAhead / 2); });
  add_packs(kDoubles, nothing);
  if constexpr (kLanes > 4) add_packs(hn::CappedTag<double, 4>(), nothing);
  add_packs(hn::CappedTag<double, 1>(), nothing);
}

template <typename T>
void add_columns(const T* table, Index stride, const std::int32_t* columns, const double* factors,
                 Index count, double* out, Index size) {
  Index k = 0;
  for (; k + 8 <= count; k += 8)
    add_together<8>(table, stride, columns + k, factors + k, out, size);
  for (; k + 4 <= count; k += 4)
    add_together<4>(table, stride, columns + k, factors + k, out, size);
  for (; k < count; ++k) axpy(factors[k], table + columns[k] * stride, out, size);
}

template <typename T>
double sparse_dot(const T* values, const std::int32_t* indices, Index size, const double* y) {
  Pack sums = broadcast(0);
  Index k = 0;
  for (; k + kLanes <= size; k += kLanes) {
    prefetch(values + k, kStreamAhead);
    prefetch(indices + k, kStreamAhead);
    sums =
        hn::MulAdd(load(values + k), pick([&](Index lane) { return y[indices[k + lane]]; }), sums);
  }
  double sum = hn::GetLane(hn::SumOfLanes(kDoubles, sums));
  for (; k < size; ++k) sum += values[k] * y[indices[k]];
  return sum;
}

template <typename T>
void sparse_axpy(double factor, const T* values, const std::int32_t* indices, Index size,
                 double* HWY_RESTRICT y) {
  constexpr Index kTogether = 8;
  Index k = 0;
  for (; k + kTogether <= size; k += kTogether) {
    prefetch(values + k, kStreamAhead);
    prefetch(indices + k, kStreamAhead);
#pragma GCC unroll 8
    for (Index e = k; e < k + kTogether; ++e) y[indices[e]] += factor * values[e];
  }
  for (; k < size; ++k) y[indices[k]] += factor * values[k];
}

void sparse_dots(const double* values, const std::int32_t* indices, Index size, const double* y,
                 double* out) {
  constexpr Index kPacks = kSparseLanes / kLanes;
  Pack sums[kPacks];
  for (Pack& sum : sums) sum = broadcast(0);
  for (Index k = 0; k < size; ++k) {
    const double* row = y + indices[k] * kSparseLanes;
    for (Index s = 0; s < kPacks; ++s) {
      sums[s] = hn::MulAdd(broadcast(values[k]), load(row + s * kLanes), sums[s]);
    }
  }
  for (Index s = 0; s < kPacks; ++s) store(sums[s], out + s * kLanes);
}

double score(ScoreRule rule, double* values, Index size) {
  const auto score_at = [=](auto tag, Index j) {
    const auto error = load(tag, rule.errors + j) * hn::Set(tag, rule.error_scale);
    const auto value = load(tag, values + j);
    const auto larger = hn::Max((error + value) * load(tag, rule.rising + j),
                                (error - value) * load(tag, rule.falling + j));
    hn::StoreU(larger, tag, values + j);
    return larger;
  };
  Pack tops = broadcast(0);
  Index j = 0;
  for (; j + 2 * kLanes <= size; j += 2 * kLanes) {
    tops = hn::Max(tops, hn::Max(score_at(kDoubles, j), score_at(kDoubles, j + kLanes)));
  }
  for (; j < size; ++j)
    tops = hn::Max(tops, broadcast(hn::GetLane(score_at(hn::CappedTag<double, 1>(), j))));
  return hn::GetLane(hn::MaxOfLanes(kDoubles, tops));
}

template <typename Function>
HWY_INLINE void transform(double* values, Index size, Function function) {
  Index i = 0;
  for (; i + kLanes <= size; i += kLanes) store(function(load(values + i)), values + i);
  for (; i < size; ++i) values[i] = hn::GetLane(function(broadcast(values[i])));
}

void exp_in_place(double* values, Index size) {
  transform(values, size, [](Pack x) { return hn::Exp(kDoubles, x); });
}

void log1p_in_place(double* values, Index size) {
  transform(values, size, [](Pack x) { return hn::Log1p(kDoubles, x); });
}

}  // namespace
}  // namespace enet
