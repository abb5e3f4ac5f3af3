// Loops over one panel.
#pragma once

#include "kernels/simd.h"

namespace enet {
namespace {

constexpr Index kPanelPacks = kPanelWidth / kLanes;

void transpose_panel(const double* panel, Index rows, Index cols, double* HWY_RESTRICT out,
                     Index out_stride) {
  Index j = 0;
  const auto copy = [&](Index col, Index first_row) {
    for (Index i = first_row; i < rows; ++i)
      out[col * out_stride + i] = panel[i * kPanelWidth + col];
  };
#if HWY_MAX_BYTES >= 32
  for (; j + 4 <= cols; j += 4) {
    Index i = 0;
    for (; i + 4 <= rows; i += 4) {
      transpose_square(
          [&](Index k) { return load(kFour, panel + (i + k) * kPanelWidth + j); },
          [&](Index k, auto line) { hn::StoreU(line, kFour, out + (j + k) * out_stride + i); });
    }
    for (Index k = 0; k < 4; ++k) copy(j + k, i);
  }
#endif
  for (; j < cols; ++j) copy(j, 0);
}

void combine(const double* panel, Index rows, const double* weights, double* HWY_RESTRICT out) {
  for (Index i = 0; i < rows; ++i) {
    Pack sum = load(panel + i * kPanelWidth) * load(weights);
    for (Index j = kLanes; j < kPanelWidth; j += kLanes) {
      sum = hn::MulAdd(load(panel + i * kPanelWidth + j), load(weights + j), sum);
    }
    out[i] += hn::GetLane(hn::SumOfLanes(kDoubles, sum));
  }
}

void rotate(const double* cosines, const double* sines, Index count, double* panel) {
  Pack carried[kPanelPacks];
  for (Index s = 0; s < kPanelPacks; ++s) carried[s] = load(panel + s * kLanes);
  for (Index k = 0; k < count; ++k, panel += kPanelWidth) {
    const Pack cosine = broadcast(cosines[k]);
    const Pack sine = broadcast(sines[k]);
    for (Index s = 0; s < kPanelPacks; ++s) {
      const Pack below = load(panel + kPanelWidth + s * kLanes);
      store(hn::MulAdd(cosine, carried[s], sine * below), panel + s * kLanes);
      carried[s] = hn::NegMulAdd(sine, carried[s], cosine * below);
    }
  }
  for (Index s = 0; s < kPanelPacks; ++s) store(carried[s], panel + s * kLanes);
}

void round_panel(const double* panel, Index rows, const double* inverse_steps,
                 const double* row_factor, RoundedPair* HWY_RESTRICT out, RoundingErrors& errors) {
  constexpr hn::RebindToUnsigned<Doubles> kBits;
  constexpr hn::Rebind<std::uint32_t, Doubles> kPairs;
  // Adding this rounds to an integer, and leaves that in the low bits in two's complement.
  const Pack rounder = broadcast(0x1.8p52);
  Pack squares[kPanelPacks];
  Pack sums[kPanelPacks];
  for (Index s = 0; s < kPanelPacks; ++s) squares[s] = sums[s] = broadcast(0);
  for (Index i = 0; i < rows; i += 2) {
    for (Index s = 0; s < kPanelPacks; ++s) {
      const Index j = s * kLanes;
      const auto round_row = [&](Index row) {
        const Pack x = load(panel + row * kPanelWidth + j) * load(inverse_steps + j);
        const Pack rounded = x + rounder;
        const Pack error = (rounded - rounder) - x;
        squares[s] = hn::MulAdd(error, error, squares[s]);
        sums[s] = hn::MulAdd(error, broadcast(row_factor[row]), sums[s]);
        return hn::BitCast(kBits, rounded);
      };
      const auto first = hn::And(round_row(i), hn::Set(kBits, 0xffff));
      const auto pair = hn::Or(first, hn::ShiftLeft<16>(round_row(i + 1)));
      hn::StoreU(hn::TruncateTo(kPairs, pair), kPairs,
                 reinterpret_cast<std::uint32_t*>(out + i / 2 * kPanelWidth + j));
    }
  }
  for (Index s = 0; s < kPanelPacks; ++s) {
    store(squares[s], &errors.squares[s * kLanes]);
    store(sums[s], &errors.with_factors[s * kLanes]);
  }
}

}  // namespace
}  // namespace enet
