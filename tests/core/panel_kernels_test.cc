#include <algorithm>
#include <cmath>

#include "kernel_fixture.h"

namespace enet {
namespace {

constexpr Index kWidth = kPanelWidth;

RoundedPair pair_of(int first, int second) {
  return static_cast<RoundedPair>(static_cast<unsigned>(second) << 16 | (first & 0xffff));
}

// Where the values of a panel lie among others.
struct Layout {
  Index row_stride;
  Index col_stride;
  std::int32_t row_step;  // between the chosen rows
};

template <typename T>
std::pair<std::vector<double>, PanelSums> load(const Kernels& set, const std::vector<double>& x,
                                               Layout layout, const Standardizer& map,
                                               const double* probe) {
  std::vector<std::int32_t> rows;
  for (std::int32_t i = 0; i < std::ssize(x) / kWidth; ++i) rows.push_back(1 + i * layout.row_step);
  const auto place = [&](Index row, Index col) {
    return row * layout.row_stride + col * layout.col_stride;
  };
  std::vector<T> values(place(rows.back(), kWidth - 1) + 1);
  for (Index k = 0; k < std::ssize(x); ++k) {
    values[place(rows[k / kWidth], k % kWidth)] = static_cast<T>(x[k]);
  }
  PanelSource<T> source{{}, kWidth, rows, layout.row_stride, {}};
  for (Index j = 0; j < kWidth; ++j) source.columns[j] = &values[place(0, j)];
  std::vector<double> panel(x.size());
  PanelSums sums{};
  set.input<T>().load_panel(source, map, probe, panel.data(), sums);
  return {panel, sums};
}

}  // namespace

TEST_P(Kernel, LoadPanelInAnyLayout) {
  for (const Index rows : std::span(kSizes).subspan(1)) {
    const Values x = draw(rows * kWidth);
    const Values factors = draw(rows);
    const Values probe = draw(rows);
    Standardizer map{{}, {}, {}, factors.data()};
    for (PanelRow* part : {&map.shift, &map.scale, &map.bias}) {
      std::ranges::copy(draw(kWidth), part->begin());
    }
    Values expected(x.size());
    PanelSums sums{};
    for (Index k = 0; k < rows * kWidth; ++k) {
      const Index i = k / kWidth;
      const Index j = k % kWidth;
      expected[k] = ((x[k] - map.shift[j]) * map.scale[j] - map.bias[j]) * factors[i];
      sums.squares[j] += expected[k] * expected[k];
      sums.with_factors[j] += expected[k] * factors[i];
      sums.with_probe[j] += expected[k] * probe[i];
    }
    for (const Layout layout :
         {Layout{20, 1, 1}, {20, 1, 2}, {40, 2, 1}, {1, 300, 1}, {1, 300, 2}}) {
      for (const auto loader : {load<double>, load<float>}) {
        const auto [panel, found] = loader(set(), x, layout, map, probe.data());
        EXPECT_EQ(panel, expected);
        EXPECT_EQ(found.squares, sums.squares);
        EXPECT_EQ(found.with_factors, sums.with_factors);
        EXPECT_EQ(found.with_probe, sums.with_probe);
      }
    }
  }
}

TEST_P(Kernel, LoadPanelReadsOnlyItsWidth) {
  const std::vector<std::int32_t> rows = {0, 1, 2};
  const Values ones(3, 1);
  for (Index width = 1; width < kWidth; ++width) {
    Values x(3 * kWidth, std::nan(""));
    Values expected(x.size());
    PanelSource<double> source{{}, width, rows, kWidth, {}};
    source.columns.fill(x.data());
    Standardizer map{{}, {}, {}, ones.data()};
    for (Index j = 0; j < width; ++j) {
      source.columns[j] = &x[j];
      map.scale[j] = 1;
      for (const Index i : rows) expected[i * kWidth + j] = x[i * kWidth + j] = draw(1)[0];
    }
    Values panel = draw(3 * kWidth);
    PanelSums sums{};
    set().f64.load_panel(source, map, ones.data(), panel.data(), sums);
    EXPECT_EQ(panel, expected) << width;
  }
}

TEST_P(Kernel, Transpose) {
  for (const Index rows : kSizes) {
    const Index stride = rows + 3;
    const Values panel = draw(rows * kWidth);
    for (Index cols = 1; cols <= kWidth; ++cols) {
      Values out = draw((cols - 1) * stride + rows);
      Values expected = out;
      for (Index k = 0; k < rows * kWidth; ++k) {
        if (k % kWidth < cols) expected[k % kWidth * stride + k / kWidth] = panel[k];
      }
      set().transpose(panel.data(), rows, cols, out.data(), stride);
      EXPECT_EQ(out, expected) << rows << " x " << cols;
    }
  }
}

TEST_P(Kernel, Combine) {
  for (const Index rows : kSizes) {
    const Values panel = draw(rows * kWidth);
    const Values weights = draw(kWidth);
    Values out = draw(rows);
    Values expected = out;
    for (Index k = 0; k < rows * kWidth; ++k) {
      expected[k / kWidth] += panel[k] * weights[k % kWidth];
    }
    set().combine(panel.data(), rows, weights.data(), out.data());
    EXPECT_EQ(out, expected);
  }
}

// Longer chains of products would round.
TEST_P(Kernel, Rotate) {
  for (Index count = 0; count <= 6; ++count) {
    const Values cosines = draw(count);
    const Values sines = draw(count);
    Values panel = draw((count + 1) * kWidth);
    Values expected = panel;
    for (Index k = 0; k < count * kWidth; ++k) {
      const double x = expected[k];
      const double y = expected[k + kWidth];
      expected[k] = cosines[k / kWidth] * x + sines[k / kWidth] * y;
      expected[k + kWidth] = cosines[k / kWidth] * y - sines[k / kWidth] * x;
    }
    set().rotate(cosines.data(), sines.data(), count, panel.data());
    EXPECT_EQ(panel, expected) << count;
  }
}

TEST_P(Kernel, Round) {
  for (const Index rows : {Index{2}, Index{6}, kBlockRows}) {
    const Values panel = draw(rows * kWidth);
    const Values factors = draw(rows);
    Values inverse_steps(kWidth, kRoundedNorm / 8);
    for (Index j = 1; j < kWidth; ++j) inverse_steps[j] = 1 + below(4000);
    const auto rounded = [&](Index i, Index j) {
      return static_cast<int>(std::nearbyint(panel[i * kWidth + j] * inverse_steps[j]));
    };
    std::vector<RoundedPair> expected;
    RoundingErrors expected_errors{};
    for (Index i = 0; i < rows; ++i) {
      for (Index j = 0; j < kWidth; ++j) {
        if (i % 2 == 0) expected.push_back(pair_of(rounded(i, j), rounded(i + 1, j)));
        const double error = rounded(i, j) - panel[i * kWidth + j] * inverse_steps[j];
        expected_errors.squares[j] += error * error;
        expected_errors.with_factors[j] += error * factors[i];
      }
    }
    std::vector<RoundedPair> out(expected.size());
    RoundingErrors errors{};
    set().round(panel.data(), rows, inverse_steps.data(), factors.data(), out.data(), errors);
    EXPECT_EQ(out, expected);
    EXPECT_EQ(errors.squares, expected_errors.squares);
    EXPECT_EQ(errors.with_factors, expected_errors.with_factors);
  }
}

TEST_P(Kernel, Multiply) {
  constexpr Index kStride = kWidth + 3;
  for (Index rows = 1; rows <= 19; ++rows) {
    for (const Index depth : {0, 1, 7, 128, 129, 256}) {
      const Values left = draw(rows * depth);
      const Values right = draw(depth * kStride);
      for (const Strided view : {Strided{left.data(), depth, 1}, {left.data(), 1, rows}}) {
        Values out = draw(rows * kStride);
        Values expected = out;
        for (Index i = 0; i < rows; ++i) {
          for (Index k = 0; k < depth; ++k) {
            const double x = -2 * left[i * view.row_stride + k * view.depth_stride];
            for (Index j = 0; j < kWidth; ++j) {
              expected[i * kStride + j] += x * right[k * kStride + j];
            }
          }
        }
        set().multiply(-2, view, rows, right.data(), kStride, depth, out.data(), kStride);
        ASSERT_EQ(out, expected) << rows << " rows, " << depth << " deep";
      }
    }
  }
}

TEST_P(Kernel, MultiplyPanelsIsMultiplyWhateverItFetches) {
  constexpr Index kStride = kWidth + 3;
  for (Index rows = 1; rows <= kWidth; ++rows) {
    for (const Index depth : {1, 7, 129, 256}) {
      const Values left = draw(depth * kWidth);
      const Values right = draw(depth * kWidth);
      const Values start = draw(rows * kStride);
      Values expected = start;
      set().multiply(1, {left.data(), 1, kWidth}, rows, right.data(), kWidth, depth,
                     expected.data(), kStride);
      for (const Upcoming upcoming : {Upcoming(), std::as_bytes(std::span(start))}) {
        Values out = start;
        set().multiply_panels(left.data(), rows, right.data(), depth, out.data(), kStride,
                              upcoming);
        ASSERT_EQ(out, expected) << rows << " rows, " << depth << " deep";
      }
    }
  }
}

TEST_P(Kernel, MultiplyRounded) {
  constexpr Index kStride = kWidth + 3;
  for (Index rows = 1; rows <= kWidth; ++rows) {
    for (const Index depth : {Index{1}, Index{5}, kBlockRows / 2}) {
      // As large as a column's norm allows.
      const auto most = static_cast<int>(kRoundedNorm / std::sqrt(2 * depth));
      std::vector<std::array<int, 2>> halves(2 * depth * kWidth);
      std::vector<RoundedPair> pairs;
      for (auto& [first, second] : halves) {
        first = below(2 * most + 1) - most;
        second = below(2) == 0 ? most : -most;
        pairs.push_back(pair_of(first, second));
      }
      const Index right = depth * kWidth;
      const Values left_steps = draw(rows);
      const Values right_steps = draw(kWidth);
      Values out = draw(rows * kStride);
      Values expected = out;
      for (Index i = 0; i < rows; ++i) {
        for (Index k = 0; k < depth * kWidth; ++k) {
          const Index j = k % kWidth;
          const auto& x = halves[k - j + i];
          const auto& y = halves[right + k];
          expected[i * kStride + j] += (x[0] * y[0] + x[1] * y[1]) * left_steps[i] * right_steps[j];
        }
      }
      set().multiply_rounded(pairs.data(), left_steps.data(), rows, &pairs[right],
                             right_steps.data(), depth, out.data(), kStride,
                             std::as_bytes(std::span(pairs)));
      ASSERT_EQ(out, expected) << rows << " rows, " << depth << " deep";
    }
  }
}

}  // namespace enet
