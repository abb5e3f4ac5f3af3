// The hot loops, compiled once for each instruction set and chosen at run time. No pointer needs
// to be aligned.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "support/index.h"

namespace enet {

// A panel holds kPanelWidth columns of up to kBlockRows rows, row by row.
inline constexpr Index kPanelWidth = 16;
inline constexpr Index kBlockRows = 256;
inline constexpr Index kPanelSize = kPanelWidth * kBlockRows;

// In a rounded panel a column's norm is at most this, so that products of two fit in 32 bits.
inline constexpr double kRoundedNorm = 32'700;

// The 16-bit values of two neighbouring rows in one word, the first in the low half.
using RoundedPair = std::int32_t;

inline constexpr double kLargestExponent = 700;

// How many vectors sparse_dots multiplies by at once.
inline constexpr Index kSparseLanes = 8;

// Memory that a long product draws into cache as it goes, for whoever reads it next. Prefetches in
// a burst would be dropped, or wait on each other.
using Upcoming = std::span<const std::byte>;

// The left side of a product, in any strides: element (i, k) is at i * row_stride + k *
// depth_stride.
struct Strided {
  const double* data;
  Index row_stride;
  Index depth_stride;
};

using PanelRow = std::array<double, kPanelWidth>;

// Where the caller's values for one panel are: x[i][j] is columns[j][rows[i] * row_stride].
template <typename T>
struct PanelSource {
  std::array<const T*, kPanelWidth> columns;
  Index width;  // the columns past it repeat the first, and are scaled to zero
  std::span<const std::int32_t> rows;  // rising
  Index row_stride;
  std::array<const T*, kPanelWidth> upcoming;  // where the columns of the next load begin
};

// Maps x[i][j] to ((x - shift[j]) * scale[j] - bias[j]) * row_factor[i].
struct Standardizer {
  PanelRow shift;
  PanelRow scale;
  PanelRow bias;
  const double* row_factor;
};

// The products of each column of a panel with itself, with the row factors and with a probe.
struct PanelSums {
  PanelRow squares;
  PanelRow with_factors;
  PanelRow with_probe;
};

// What rounding added to each column of a panel, in steps.
struct RoundingErrors {
  PanelRow squares;
  PanelRow with_factors;
};

// Gives feature j the larger of (e + c) * rising[j] and (e - c) * falling[j] for a correlation c,
// where e is errors[j] * error_scale.
struct ScoreRule {
  const double* rising;
  const double* falling;
  const double* errors;
  double error_scale;
};

// Loops over columns of type T.
template <typename T>
struct ColumnKernels {
  double (*dot)(const T* x, const double* y, Index size);
  // y += factor * x
  void (*axpy)(double factor, const T* x, double* y, Index size);
  // out += sum_k factors[k] * (the column that starts at table + columns[k] * stride)
  void (*add_columns)(const T* table, Index stride, const std::int32_t* columns,
                      const double* factors, Index count, double* out, Index size);
};

// Those, and more, for the types of the caller's values.
template <typename T>
struct InputKernels : ColumnKernels<T> {
  // `dot`, to the bit, for each row of a table that streams from memory.
  void (*dot_rows)(const T* table, Index stride, Index rows, const double* y, Index size,
                   double* out);
  // The sum of values[k] * y[indices[k]].
  double (*sparse_dot)(const T* values, const std::int32_t* indices, Index size, const double* y);
  // y[indices[k]] += factor * values[k]; an index may repeat.
  void (*sparse_axpy)(double factor, const T* values, const std::int32_t* indices, Index size,
                      double* y);
  // Standardises one full panel. The results have the same bits in any layout.
  void (*load_panel)(const PanelSource<T>& source, const Standardizer& map, const double* probe,
                     double* panel, PanelSums& sums);
};

struct Kernels {
  const char* name;
  InputKernels<double> f64;
  InputKernels<float> f32;
  ColumnKernels<std::int16_t> i16;

  // out[i][j] += factor * sum_k left(i, k) * right[k][j], for the kPanelWidth columns j.
  void (*multiply)(double factor, Strided left, Index rows, const double* right, Index right_stride,
                   Index depth, double* out, Index out_stride);

  // out[i][j] += (column i of `left`) . (column j of `right`), for `rows` columns of one panel and
  // all of another.
  void (*multiply_panels)(const double* left, Index rows, const double* right, Index depth,
                          double* out, Index out_stride, Upcoming upcoming);

  // The same for rounded panels, `depth` pairs deep, with each product scaled by
  // left_steps[i] * right_steps[j].
  void (*multiply_rounded)(const RoundedPair* left, const double* left_steps, Index rows,
                           const RoundedPair* right, const double* right_steps, Index depth,
                           double* out, Index out_stride, Upcoming upcoming);

  // Writes the first `cols` columns of a panel one after the other, `out_stride` apart.
  void (*transpose)(const double* panel, Index rows, Index cols, double* out, Index out_stride);

  // out[i] += sum_j panel[i][j] * weights[j]
  void (*combine)(const double* panel, Index rows, const double* weights, double* out);

  // Rounds column j of a panel with an even number of rows to multiples of 1 / inverse_steps[j].
  void (*round)(const double* panel, Index rows, const double* inverse_steps,
                const double* row_factor, RoundedPair* out, RoundingErrors& errors);

  // Replaces correlations by their scores, and returns the highest, or else 0.
  double (*score)(ScoreRule rule, double* values, Index size);

  // out[l] = sum_k values[k] * y[indices[k]][l], for the kSparseLanes lanes l.
  void (*sparse_dots)(const double* values, const std::int32_t* indices, Index size,
                      const double* y, double* out);

  // For k from 0 to count - 1, turns rows k and k + 1 of a panel, x and y, into
  // cosines[k] x + sines[k] y and cosines[k] y - sines[k] x.
  void (*rotate)(const double* cosines, const double* sines, Index count, double* panel);

  // In place. `exp` takes arguments within +-kLargestExponent, and `log1p` those that are not
  // negative.
  void (*exp)(double* values, Index size);
  void (*log1p)(double* values, Index size);

  template <typename T>
  const InputKernels<T>& input() const {
    if constexpr (sizeof(T) == sizeof(double)) {
      return f64;
    } else {
      return f32;
    }
  }
};

inline constexpr Index kCacheLine = 64;

// The address may lie past the caller's array, so it is never formed as a pointer into it.
[[gnu::always_inline]] inline void prefetch(const void* base, Index bytes_ahead) {
  __builtin_prefetch(reinterpret_cast<void*>(reinterpret_cast<std::uintptr_t>(base) + bytes_ahead));
}

// Those that this processor can run, the fastest first.
std::span<const Kernels* const> supported_kernels();

// The fastest, unless the environment variable ELASTICNET_KERNELS names another supported set.
const Kernels& kernels();

}  // namespace enet
