#include <cmath>

#include "kernel_fixture.h"

namespace enet {

INSTANTIATE_TEST_SUITE_P(, Kernel,
                         testing::ValuesIn(supported_kernels().begin(), supported_kernels().end()),
                         [](const auto& test) { return test.param->name; });

TEST_P(Kernel, Dot) {
  for (const Index size : kSizes) {
    const auto floats = draw<float>(size);
    const Values x(floats.begin(), floats.end());
    const Values y = draw(size);
    double sum = 0;
    for (Index i = 0; i < size; ++i) sum += x[i] * y[i];
    EXPECT_EQ(set().f64.dot(x.data(), y.data(), size), sum) << size;
    EXPECT_EQ(set().f32.dot(floats.data(), y.data(), size), sum) << size;
  }
}

TEST_P(Kernel, DotOfFloatsIsInDoublePrecision) {
  const std::vector<float> x(101, 1 + 0x1p-23F);
  const Values y(101, 1 + 0x1p-20);
  EXPECT_EQ(set().f32.dot(x.data(), y.data(), 101), 101 * (x[0] * y[0]));
}

TEST_P(Kernel, DotRowsHasTheBitsOfDot) {
  for (const Index size : kSizes) {
    for (Index rows = 1; rows <= 5; ++rows) {
      const Index stride = size + 3;
      const auto floats = draw<float>((rows - 1) * stride + size);
      const Values table(floats.begin(), floats.end());
      Values y = draw(size);
      for (double& value : y) value /= 7;  // so that the order of the sum matters
      Values expected(rows);
      for (Index i = 0; i < rows; ++i) {
        expected[i] = set().f64.dot(table.data() + i * stride, y.data(), size);
      }
      Values out = draw(rows);
      set().f64.dot_rows(table.data(), stride, rows, y.data(), size, out.data());
      EXPECT_EQ(out, expected) << size;
      out = draw(rows);
      set().f32.dot_rows(floats.data(), stride, rows, y.data(), size, out.data());
      EXPECT_EQ(out, expected) << size;
    }
  }
}

TEST_P(Kernel, Axpy) {
  for (const Index size : kSizes) {
    const auto floats = draw<float>(size);
    const Values x(floats.begin(), floats.end());
    Values expected = draw(size);
    Values from_doubles = expected;
    Values from_floats = expected;
    for (Index i = 0; i < size; ++i) expected[i] += -1.5 * x[i];
    set().f64.axpy(-1.5, x.data(), from_doubles.data(), size);
    set().f32.axpy(-1.5, floats.data(), from_floats.data(), size);
    EXPECT_EQ(from_doubles, expected);
    EXPECT_EQ(from_floats, expected);
  }
}

TEST_P(Kernel, SparseDot) {
  const Values y = draw(50);
  for (const Index size : kSizes) {
    const auto floats = draw<float>(size);
    const Values x(floats.begin(), floats.end());
    const auto indices = draw_indices(size, 50);
    double sum = 0;
    for (Index k = 0; k < size; ++k) sum += x[k] * y[indices[k]];
    EXPECT_EQ(set().f64.sparse_dot(x.data(), indices.data(), size, y.data()), sum) << size;
    EXPECT_EQ(set().f32.sparse_dot(floats.data(), indices.data(), size, y.data()), sum) << size;
  }
}

TEST_P(Kernel, SparseAxpy) {
  for (const Index size : kSizes) {
    const auto floats = draw<float>(size);
    const Values x(floats.begin(), floats.end());
    const auto indices = draw_indices(size, 10);
    Values expected = draw(10);
    Values from_doubles = expected;
    Values from_floats = expected;
    for (Index k = 0; k < size; ++k) expected[indices[k]] += -1.5 * x[k];
    set().f64.sparse_axpy(-1.5, x.data(), indices.data(), size, from_doubles.data());
    set().f32.sparse_axpy(-1.5, floats.data(), indices.data(), size, from_floats.data());
    EXPECT_EQ(from_doubles, expected);
    EXPECT_EQ(from_floats, expected);
  }
}

TEST_P(Kernel, SparseDots) {
  const Values y = draw(50 * kSparseLanes);
  for (const Index size : kSizes) {
    const Values x = draw(size);
    const auto indices = draw_indices(size, 50);
    Values expected(kSparseLanes);
    for (Index k = 0; k < size; ++k) {
      for (Index l = 0; l < kSparseLanes; ++l) {
        expected[l] += x[k] * y[indices[k] * kSparseLanes + l];
      }
    }
    Values out = draw(kSparseLanes);
    set().sparse_dots(x.data(), indices.data(), size, y.data(), out.data());
    EXPECT_EQ(out, expected) << size;
  }
}

TEST_P(Kernel, AddColumns) {
  for (const Index size : kSizes) {
    const Index stride = size + 3;
    const auto floats = draw<float>(9 * stride + size);
    const Values table(floats.begin(), floats.end());
    for (Index count = 0; count < 20; ++count) {
      const auto columns = draw_indices(count, 10);
      const Values factors = draw(count);
      const Values start = draw(size);
      Values expected = start;
      for (Index k = 0; k < count; ++k) {
        for (Index i = 0; i < size; ++i) expected[i] += factors[k] * table[columns[k] * stride + i];
      }
      const auto sum = [&](auto kernel, const auto* values) {
        Values out = start;
        kernel(values, stride, columns.data(), factors.data(), count, out.data(), size);
        return out;
      };
      EXPECT_EQ(sum(set().f64.add_columns, table.data()), expected) << count << " columns";
      EXPECT_EQ(sum(set().f32.add_columns, floats.data()), expected) << count << " columns";
    }
  }
}

TEST_P(Kernel, ShortColumnsActAsDoubles) {
  for (const Index size : kSizes) {
    std::vector<std::int16_t> shorts(5 * size);
    for (std::int16_t& value : shorts) value = static_cast<std::int16_t>(below(65'535) - 32'767);
    const Values doubles(shorts.begin(), shorts.end());
    const auto columns = draw_indices(7, 5);
    const Values factors = draw(7);
    const Values start = draw(size);
    const auto use = [&](const auto& loops, const auto* table) {
      Values y = start;
      const double product = loops.dot(table, y.data(), size);
      loops.axpy(-1.5, table, y.data(), size);
      loops.add_columns(table, size, columns.data(), factors.data(), 7, y.data(), size);
      return std::pair(product, y);
    };
    EXPECT_EQ(use(set().i16, shorts.data()), use(set().f64, doubles.data())) << size;
  }
}

TEST_P(Kernel, Score) {
  for (const Index size : kSizes) {
    const Values rising = draw(size);
    const Values falling = draw(size);
    const Values errors = draw(size);
    Values values = draw(size);
    Values expected(size);
    double top = 0;
    for (Index j = 0; j < size; ++j) {
      const double error = 0.5 * errors[j];
      expected[j] = std::max((error + values[j]) * rising[j], (error - values[j]) * falling[j]);
      top = std::max(top, expected[j]);
    }
    const ScoreRule rule{rising.data(), falling.data(), errors.data(), 0.5};
    EXPECT_EQ(set().score(rule, values.data(), size), top) << size;
    EXPECT_EQ(values, expected);
  }
}

namespace {

void expect_within_ulps(void (*kernel)(double*, Index), double (*scalar)(double),
                        const std::vector<double>& arguments) {
  std::vector<double> values = arguments;
  kernel(values.data(), std::ssize(values));
  for (Index i = 0; i < std::ssize(values); ++i) {
    EXPECT_DOUBLE_EQ(values[i], scalar(arguments[i])) << "at " << arguments[i];
    double alone = arguments[i];
    kernel(&alone, 1);
    EXPECT_EQ(alone, values[i]) << "at " << arguments[i];
  }
}

}  // namespace

TEST_P(Kernel, Exp) {
  Values arguments{-700, 700, 0, 1e-300, -1e-17};
  for (const double value : draw(500)) arguments.insert(arguments.end(), {value / 7, value * 87.3});
  expect_within_ulps(
      set().exp, [](double x) { return std::exp(x); }, arguments);
}

TEST_P(Kernel, Log1p) {
  Values arguments{0, 1e-300, 1e-17, 1, 1e300};
  for (const double value : draw(500)) arguments.push_back(std::exp(5 * value));
  expect_within_ulps(
      set().log1p, [](double x) { return std::log1p(x); }, arguments);
}

}  // namespace enet
