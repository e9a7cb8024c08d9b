// The fused bodies of the normalisations and their gradients.
#pragma once

#include "ascsim/abi/normalisation.h"
#include "isa/simd/row_statistic.h"

namespace ascsim {

// Operands that a call lacks are null.
struct NormWork {
    NormForm form;
    NormShape shape;
    NormScalars scalars;
    uint8_t* dst;
    const uint8_t* src;
    const uint8_t* residual;
    RowStatistic gamma, beta, mean, variance, rstd;
};
void computeNorm(const NormWork& work);

// LayerNormGrad reads x and writes dx and `normalised`. LayerNormGradBeta reads `normalised`, and writes dGamma and
// dBeta.
struct NormGradientWork {
    Type type;
    NormShape shape;
    float epsilon;
    const uint8_t* dy;
    const uint8_t* x;
    const uint8_t* gamma;
    RowStatistic mean, variance;
    uint8_t* normalised;
    uint8_t* dx;
    uint8_t* dGamma;
    uint8_t* dBeta;
};
void computeNormGradient(const NormGradientWork& work);

}  // namespace ascsim
