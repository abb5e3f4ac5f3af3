// Matrix products, as tiles of sums that stay in registers for the whole depth.
#pragma once

#include "kernels/simd.h"

namespace enet {
namespace {

// A tile is two vectors wide, and as tall as the registers allow.
constexpr int kTileRows = HWY_MAX_BYTES >= 64 || HWY_ARCH_ARM ? 8 : 6;

template <int kValue>
struct Height {
  static constexpr int value = kValue;
};

// Covers the rows from `first` on with calls of tile(Height<h>, first row).
template <int kHeight, typename Tile>
HWY_INLINE void cover_rows(Index first, Index rows, const Tile& tile) {
  // Two tiles of middling height beat a tall one and a short one.
  const auto leaves_short_tile = [&] { return kHeight == 6 && rows - first == 8; };
  for (; first + kHeight <= rows && !leaves_short_tile(); first += kHeight) {
    tile(Height<kHeight>(), first);
  }
  if constexpr (kHeight > 1) cover_rows<(kHeight == 6 ? 4 : kHeight / 2)>(first, rows, tile);
}

// Walks through upcoming memory in even strides, one for each step of a product's inner loop.
class Fetcher {
 public:
  // With nothing upcoming it stays at `resident`, since fetching from no address is slow.
  Fetcher(Upcoming upcoming, Index steps, const void* resident)
      : address_(reinterpret_cast<std::uintptr_t>(upcoming.empty() ? resident : upcoming.data())),
        stride_(ceil_div(std::ssize(upcoming), steps)) {}

  HWY_INLINE void step() {
    constexpr int kSecondLevel = 2;
    __builtin_prefetch(reinterpret_cast<const void*>(address_), 0, kSecondLevel);
    address_ += stride_;
  }

 private:
  std::uintptr_t address_;
  Index stride_;
};

// The share of `upcoming` that falls to these rows of a product.
Upcoming share_of(Upcoming upcoming, Index first, Index height, Index rows) {
  const Index each = std::ssize(upcoming) / rows;
  return upcoming.subspan(first * each, height * each);
}

template <int kHeight, bool kFetches>
HWY_NOINLINE void multiply_tile(double factor, const double* left, Index row_stride,
                                Index depth_stride, const double* right, Index right_stride,
                                Index depth, double* out, Index out_stride,
                                Upcoming upcoming = {}) {
  // A short tile grows wider, to keep enough sums in flight.
  constexpr int kWidth = kHeight <= 2 && kLanes <= 4 ? 4 : 2;
  Fetcher fetcher(upcoming, kFetches ? depth * kPanelWidth / (kWidth * kLanes) : 1, out);
  for (Index j = 0; j < kPanelWidth; j += kWidth * kLanes) {
    Pack sums[kHeight][kWidth];
    for (auto& row : sums) {
      for (Pack& sum : row) sum = broadcast(0);
    }
#pragma GCC unroll 2
    for (Index k = 0; k < depth; ++k) {
      if constexpr (kFetches) fetcher.step();
      for (int i = 0; i < kHeight; ++i) {
        const Pack x = broadcast(left[i * row_stride + k * depth_stride]);
        for (int s = 0; s < kWidth; ++s) {
          sums[i][s] = hn::MulAdd(x, load(right + k * right_stride + j + s * kLanes), sums[i][s]);
        }
      }
    }
#pragma GCC unroll 8
    for (int i = 0; i < kHeight; ++i) {
      for (int s = 0; s < kWidth; ++s) {
        double* to = out + i * out_stride + j + s * kLanes;
        store(hn::MulAdd(broadcast(factor), sums[i][s], load(to)), to);
      }
    }
  }
}

constexpr Index kDepthInCache = 128;

void multiply(double factor, Strided left, Index rows, const double* right, Index right_stride,
              Index depth, double* out, Index out_stride) {
  for (Index k = 0; k < depth; k += kDepthInCache) {
    cover_rows<kTileRows>(0, rows, [&](auto height, Index i) {
      multiply_tile<height.value, false>(
          factor, left.data + i * left.row_stride + k * left.depth_stride, left.row_stride,
          left.depth_stride, right + k * right_stride, right_stride,
          HWY_MIN(kDepthInCache, depth - k), out + i * out_stride, out_stride);
    });
  }
}

void multiply_panels(const double* left, Index rows, const double* right, Index depth, double* out,
                     Index out_stride, Upcoming upcoming) {
  for (Index k = 0; k < depth; k += kDepthInCache) {
    const Index part = HWY_MIN(kDepthInCache, depth - k);
    cover_rows<kTileRows>(0, rows, [&](auto height, Index i) {
      multiply_tile<height.value, true>(
          1, left + k * kPanelWidth + i, 1, kPanelWidth, right + k * kPanelWidth, kPanelWidth, part,
          out + i * out_stride, out_stride,
          share_of(share_of(upcoming, k, part, depth), i, height.value, rows));
    });
  }
}

using WordPack = hn::Vec<Words>;

// Adds the dot product of each pair of 16-bit values.
HWY_INLINE WordPack add_pair_products(WordPack a, WordPack b, WordPack sum) {
#if defined(__AVX512VNNI__) && HWY_MAX_BYTES >= 64
  return {_mm512_dpwssd_epi32(sum.raw, a.raw, b.raw)};  // Highway 1.0 has no word for it
#elif HWY_TARGET == HWY_SCALAR
  const auto low = [](WordPack x) { return hn::ShiftRight<16>(hn::ShiftLeft<16>(x)); };
  return sum + low(a) * low(b) + hn::ShiftRight<16>(a) * hn::ShiftRight<16>(b);
#else
  constexpr hn::Repartition<std::int16_t, Words> kHalves;
  WordPack rest = hn::Zero(kWords);
  const WordPack part = hn::ReorderWidenMulAccumulate(
      kWords, hn::BitCast(kHalves, a), hn::BitCast(kHalves, b), hn::Zero(kWords), rest);
  return sum + hn::RearrangeToOddPlusEven(part, rest);
#endif
}

template <int kHeight>
HWY_NOINLINE void multiply_rounded_tile(const RoundedPair* left, const RoundedPair* right,
                                        Index depth, std::int32_t* out, Upcoming upcoming) {
  constexpr int kWidth = kWordLanes == kPanelWidth ? 1 : 2;
  Fetcher fetcher(upcoming, depth * kPanelWidth / (kWidth * kWordLanes), out);
  for (Index j = 0; j < kPanelWidth; j += kWidth * kWordLanes) {
    WordPack sums[kHeight][kWidth];
#pragma GCC unroll 16
    for (auto& row : sums) {
      for (WordPack& sum : row) sum = hn::Zero(kWords);
    }
    for (Index k = 0; k < depth; ++k) {
      fetcher.step();
      // A short tile waits on the panel itself.
      if constexpr (kHeight <= 4) prefetch(right + k * kPanelWidth, kStreamAhead);
#pragma GCC unroll 16
      for (int i = 0; i < kHeight; ++i) {
        const WordPack x = hn::Set(kWords, left[k * kPanelWidth + i]);
        for (int s = 0; s < kWidth; ++s) {
          const WordPack y = hn::LoadU(kWords, right + k * kPanelWidth + j + s * kWordLanes);
          sums[i][s] = add_pair_products(y, x, sums[i][s]);
        }
      }
    }
#pragma GCC unroll 16
    for (int i = 0; i < kHeight; ++i) {
      for (int s = 0; s < kWidth; ++s) {
        hn::StoreU(sums[i][s], kWords, out + i * kPanelWidth + j + s * kWordLanes);
      }
    }
  }
}

void multiply_rounded(const RoundedPair* left, const double* left_steps, Index rows,
                      const RoundedPair* right, const double* right_steps, Index depth, double* out,
                      Index out_stride, Upcoming upcoming) {
  constexpr int kRows = kWordLanes == kPanelWidth ? 16 : kTileRows;
  cover_rows<kRows>(0, rows, [&](auto height, Index first) {
    for (Index i = first; i < first + height.value; ++i) {
      for (const Index bytes : {0, 64, 127}) prefetch(out + i * out_stride, bytes);
    }
    std::int32_t sums[height.value * kPanelWidth];
    multiply_rounded_tile<height.value>(left + first, right, depth, sums,
                                        share_of(upcoming, first, height.value, rows));
    for (Index i = 0; i < height.value; ++i) {
      for (Index j = 0; j < kPanelWidth; j += kLanes) {
        const auto words =
            hn::LoadU(hn::Rebind<std::int32_t, Doubles>(), sums + i * kPanelWidth + j);
        const Pack steps = broadcast(left_steps[first + i]) * load(right_steps + j);
        double* to = out + (first + i) * out_stride + j;
        store(hn::MulAdd(hn::PromoteTo(kDoubles, words), steps, load(to)), to);
      }
    }
  });
}

}  // namespace
}  // namespace enet
