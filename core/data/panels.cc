#include "data/panels.h"

#include <algorithm>

namespace enet {

Panels::Panels(const Matrix& x, IndexSpan rows, const Vector& row_factors,
               std::span<const FramedColumn> columns)
    : x_(x), rows_(rows), row_factors_(row_factors), columns_(columns) {}

Index Panels::panels_together() const {
  constexpr Index kPanelsInCache = 13;  // 416 KiB of doubles
  return is_by_rows(x_) ? kPanelsInCache : 1;
}

void Panels::prefetch(Index block, Index first_panel, Index end_panel) const {
  const Index first = first_panel * kPanelWidth;
  const auto columns = columns_.subspan(first, std::min(cols(), end_panel * kPanelWidth) - first);
  const auto [least, most] = std::ranges::minmax(columns, {}, &FramedColumn::feature);
  const Index left = least.feature;
  const Index width = most.feature - left + 1;
  visit_dense(x_, [&](const auto& view) {
    if (view.col_stride != 1 || width > 8 * std::ssize(columns)) return;
    // Processors drop a long burst of prefetches, so these are real loads.
    const Index step = kCacheLine / Index{sizeof *view.values};
    for (const Index row : rows_.subspan(block * kBlockRows, rows_in(block))) {
      const volatile auto* values = &view(row, left);
      for (Index j = 0; j < width; j += step) static_cast<void>(values[j]);
    }
  });
}

PanelSums Panels::load(TilePlace place, TilePlace next, double* out, const double* probe) const {
  const auto columns = columns_.subspan(place.panel * kPanelWidth, cols_in(place.panel));
  PanelSums sums;  // filled by the kernel
  visit_dense(x_, [&]<typename T>(const DenseView<T>& view) {
    PanelSource<T> source{
        {}, rows_.subspan(place.block * kBlockRows, rows_in(place.block)), view.row_stride, {}};
    for (Index j = 0; j < kPanelWidth; ++j) {
      const Index col = std::min(next.panel * kPanelWidth + j, cols() - 1);
      source.upcoming[j] = &view(rows_[next.block * kBlockRows], columns_[col].feature);
    }
    Standardizer map{{}, {}, {}, row_factors(place.block)};
    // Past the last column, the first is read again and scaled to zero.
    source.columns.fill(&view(0, columns[0].feature));
    for (Index j = 0; j < std::ssize(columns); ++j) {
      source.columns[j] = &view(0, columns[j].feature);
      map.shift[j] = columns[j].frame.shift;
      map.scale[j] = columns[j].frame.scale;
      map.bias[j] = columns[j].frame.bias;
    }
    kernels().input<T>().load_panel(
        source, map, probe != nullptr ? probe + place.block * kBlockRows : map.row_factor, out,
        sums);
  });
  return sums;
}

void Panels::load_transposed(Index block, Index panel, double* out, Index out_stride) const {
  const IndexSpan rows = rows_.subspan(block * kBlockRows, rows_in(block));
  const Index height = std::ssize(rows);
  if (is_by_rows(x_) && cols_in(panel) >= 4) {
    Tile tile;  // filled by load
    load({block, panel}, {block, panel}, tile.data());
    return kernels().transpose(tile.data(), height, cols_in(panel), out, out_stride);
  }
  const double* factors = row_factors(block);
  visit_dense(x_, [&](const auto& view) {
    for (const FramedColumn column : columns_.subspan(panel * kPanelWidth, cols_in(panel))) {
      if (view.row_stride == 1 && is_run(rows)) {
        const auto* x = &view(rows[0], column.feature);
        for (Index i = 0; i < height; ++i) out[i] = column.frame(x[i]) * factors[i];
      } else {
        for (Index i = 0; i < height; ++i)
          out[i] = column.frame(view(rows[i], column.feature)) * factors[i];
      }
      out += out_stride;
    }
  });
}

FramedColumns plain_columns(Index count) {
  FramedColumns columns(count);
  for (Index j = 0; j < count; ++j) columns[j].feature = static_cast<std::int32_t>(j);
  return columns;
}

}  // namespace enet
