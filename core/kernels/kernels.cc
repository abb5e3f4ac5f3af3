// Built once for each instruction set, which ENET_KERNEL_SET names.
#include "kernels/kernels.h"

#include "kernels/load_kernels.h"
#include "kernels/panel_kernels.h"
#include "kernels/product_kernels.h"
#include "kernels/vector_kernels.h"

namespace enet {
namespace {

template <typename T>
constexpr ColumnKernels<T> kColumnKernels = {dot<T>, axpy<T>, add_columns<T>};

template <typename T>
constexpr InputKernels<T> kInputKernels = {kColumnKernels<T>, dot_rows<T>, sparse_dot<T>,
                                           sparse_axpy<T>, load_panel<T>};

}  // namespace

extern const Kernels ENET_KERNEL_SET = {
    .name = HWY_STR(ENET_KERNEL_SET),
    .f64 = kInputKernels<double>,
    .f32 = kInputKernels<float>,
    .i16 = kColumnKernels<std::int16_t>,
    .multiply = multiply,
    .multiply_panels = multiply_panels,
    .multiply_rounded = multiply_rounded,
    .transpose = transpose_panel,
    .combine = combine,
    .round = round_panel,
    .score = score,
    .sparse_dots = sparse_dots,
    .rotate = rotate,
    .exp = exp_in_place,
    .log1p = log1p_in_place,
};

}  // namespace enet
