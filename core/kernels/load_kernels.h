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

// Neighbouring columns in two packs. With masked loads they may end short of the second.
template <typename T>
class Neighbours {
 public:
  static constexpr bool kMayEndShort = HWY_MEM_OPS_MIGHT_FAULT == 0;

  Neighbours(const PanelSource<T>& source, Index col)
      : first_(source.columns[col]),
        second_(source.columns[col + kLanes]),
        upcoming_{source.upcoming[col + kLanes - 1], source.upcoming[col + 2 * kLanes - 1]},
        masks_{mask_of(source.width - col), mask_of(source.width - col - kLanes)} {}

  HWY_INLINE void fetch(Index /*row*/, Index bytes) const {
    for (const T* column : upcoming_) prefetch(column, bytes);
  }

  HWY_INLINE Pack read(Index pack, Index offset) const {
    const T* from = (pack == 0 ? first_ : second_) + offset;
    if constexpr (!kMayEndShort) {
      return load(from);
    } else if constexpr (sizeof(T) == sizeof(double)) {
      return hn::MaskedLoad(masks_[pack], Raw(), from);
    } else {
      return hn::PromoteTo(kDoubles, hn::MaskedLoad(masks_[pack], Raw(), from));
    }
  }

 private:
  using Raw = hn::Rebind<T, Doubles>;

  static hn::Mask<Raw> mask_of(Index count) { return hn::FirstN(Raw(), HWY_MAX(count, 0)); }

  const T* first_;
  const T* second_;
  const T* upcoming_[2];
  hn::Mask<Raw> masks_[2];
};

// Two packs of columns that lie anywhere. If each is contiguous, they take turns to be fetched.
template <typename T, bool kContiguous>
class Scattered {
 public:
  Scattered(const PanelSource<T>& source, Index col)
      : columns_(&source.columns[col]), upcoming_(&source.upcoming[col]) {}

  HWY_INLINE void fetch(Index row, Index bytes) const {
    for (Index k = 0; k < 2 * kLanes; k += kContiguous ? kLanes : 1) {
      prefetch(upcoming_[kContiguous ? k + row % kLanes : k], bytes);
    }
  }

  HWY_INLINE Pack read(Index pack, Index offset) const {
    return pick([&](Index lane) { return columns_[pack * kLanes + lane][offset]; });
  }

 private:
  const T* const* columns_;
  const T* const* upcoming_;
};

// Fills two strips, which keeps enough sums in flight.
template <typename Reader, typename T>
HWY_NOINLINE void load_by_rows(const PanelSource<T>& source, Index col, const Loading& to) {
  const Reader reader(source, col);
  Strip<Doubles> left(to, col);
  Strip<Doubles> right(to, col + kLanes);
  const std::int32_t* rows = source.rows.data();
  const Index size = std::ssize(source.rows);
  const Index stride = source.row_stride;
  const Index top = rows[0] * stride;
  for (Index i = 0; i < size; ++i) {
    const Index offset = rows[i] * stride;
    reader.fetch(i, (offset - top) * Index{sizeof(T)});
    const Pack first = reader.read(0, offset);
    const Pack second = reader.read(1, offset);
    left.put(i, first);
    right.put(i, second);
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
    const Index end =
        HWY_MIN(col + 2 * kLanes, Neighbours<T>::kMayEndShort ? source.width : kPanelWidth);
    Index next = col;
    while (next < end && source.columns[next] - source.columns[col] == next - col) ++next;
    if (next >= end) {
      load_by_rows<Neighbours<T>>(source, col, to);
    } else if (source.row_stride == 1) {
      load_by_rows<Scattered<T, true>>(source, col, to);
    } else {
      load_by_rows<Scattered<T, false>>(source, col, to);
    }
  }
}

}  // namespace
}  // namespace enet
