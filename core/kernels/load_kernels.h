// Filling a panel from the caller's values, in any layout.
#pragma once

#include "kernels/simd.h"

namespace enet {
namespace {

// Where a panel goes, and what is done to it on the way.
struct Loading {
  const Standardizer& map;
  const double* probe;
  double* panel;
  PanelSums& sums;
};

// One vector's width of a panel's columns. Summing them here costs little, since loading waits on
// memory.
template <typename Tag>
class Strip {
 public:
  HWY_INLINE Strip(const Loading& to, Index col)
      : shift_(load(Tag(), &to.map.shift[col])),
        scale_(load(Tag(), &to.map.scale[col])),
        bias_(load(Tag(), &to.map.bias[col])),
        factors_(to.map.row_factor),
        probe_(to.probe),
        out_(to.panel + col),
        col_(col) {}

  HWY_INLINE void put(Index row, hn::Vec<Tag> raw) {
    const auto factor = hn::Set(Tag(), factors_[row]);
    const auto x = hn::MulSub(raw - shift_, scale_, bias_) * factor;
    squares_ = hn::MulAdd(x, x, squares_);
    with_factors_ = hn::MulAdd(x, factor, with_factors_);
    with_probe_ = hn::MulAdd(x, hn::Set(Tag(), probe_[row]), with_probe_);
    hn::StoreU(x, Tag(), out_ + row * kPanelWidth);
  }

  HWY_INLINE void finish(PanelSums& sums) const {
    hn::StoreU(squares_, Tag(), &sums.squares[col_]);
    hn::StoreU(with_factors_, Tag(), &sums.with_factors[col_]);
    hn::StoreU(with_probe_, Tag(), &sums.with_probe[col_]);
  }

 private:
  hn::Vec<Tag> shift_, scale_, bias_;
  hn::Vec<Tag> squares_ = hn::Zero(Tag());
  hn::Vec<Tag> with_factors_ = hn::Zero(Tag());
  hn::Vec<Tag> with_probe_ = hn::Zero(Tag());
  const double* factors_;
  const double* probe_;
  double* out_;
  Index col_;
};

// Fills two strips, which keeps enough sums in flight. read(col, offset) gives a pack of one row.
template <typename T, typename Read>
HWY_INLINE void load_by_rows(const PanelSource<T>& source, Index col, const Loading& to,
                             const Read& read) {
  Strip<Doubles> left(to, col);
  Strip<Doubles> right(to, col + kLanes);
  const std::int32_t* rows = source.rows.data();
  const Index size = std::ssize(source.rows);
  const Index stride = source.row_stride;
  for (Index i = 0; i < size; ++i) {
    const Index offset = rows[i] * stride;
    if (stride == 1) {
      const Index bytes = (rows[i] - rows[0]) * Index{sizeof(T)};
      for (const Index k : {Index{0}, kLanes})
        prefetch(source.upcoming[col + k + i % kLanes], bytes);
    }
    left.put(i, read(0, offset));
    right.put(i, read(kLanes, offset));
  }
  left.finish(to.sums);
  right.finish(to.sums);
}

#if HWY_MAX_BYTES >= 32
template <typename T>
HWY_NOINLINE void load_by_columns(const PanelSource<T>& source, const Loading& to) {
  constexpr Index kTogether = 8;
  const Index size = std::ssize(source.rows);
  const Index top = source.rows.front();
  for (Index col = 0; col < kPanelWidth; col += kTogether) {
    const T* x[kTogether];
    for (Index k = 0; k < kTogether; ++k) x[k] = source.columns[col + k] + top;
    Strip<hn::FixedTag<double, 4>> strips[] = {{to, col}, {to, col + 4}};
    Index i = 0;
    for (; i + 4 <= size; i += 4) {
      // These runs are too short for the processor to foresee the next.
      for (Index k = 0; k < 4; ++k)
        prefetch(source.upcoming[col + i % 8 + k], (i - i % 8) * Index{sizeof(T)});
#pragma GCC unroll 2
      for (Index s = 0; s < 2; ++s) {
        transpose_square([&](Index k) { return load(kFour, x[4 * s + k] + i); },
                         [&](Index k, auto row) { strips[s].put(i + k, row); });
      }
    }
    for (; i < size; ++i) {
      double row[kTogether];
      for (Index k = 0; k < kTogether; ++k) row[k] = x[k][i];
      strips[0].put(i, load(kFour, row));
      strips[1].put(i, load(kFour, row + 4));
    }
    strips[0].finish(to.sums);
    strips[1].finish(to.sums);
  }
}
#endif

template <typename T>
void load_panel(const PanelSource<T>& source, const Standardizer& map, const double* probe,
                double* panel, PanelSums& sums) {
  const Loading to{map, probe, panel, sums};
#if HWY_MAX_BYTES >= 32
  if (source.row_stride == 1 &&
      source.rows.back() - source.rows.front() + 1 == std::ssize(source.rows)) {
    return load_by_columns(source, to);
  }
#endif
  for (Index col = 0; col < kPanelWidth; col += 2 * kLanes) {
    const T* x[2 * kLanes];
    bool are_neighbours = true;
    for (Index k = 0; k < 2 * kLanes; ++k) {
      x[k] = source.columns[col + k];
      are_neighbours = are_neighbours && x[k] - x[0] == k;
    }
    if (are_neighbours) {
      load_by_rows(source, col, to, [&](Index k, Index offset) { return load(x[0] + offset + k); });
    } else {
      load_by_rows(source, col, to, [&](Index k, Index offset) {
        return pick([&](Index lane) { return x[k + lane][offset]; });
      });
    }
  }
}

}  // namespace
}  // namespace enet
