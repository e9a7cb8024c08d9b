// WelfordUpdate and WelfordFinalize.
#include <cstring>

#include "isa/library/library_call.h"
#include "isa/library/welford_kernel.h"

namespace ascsim {
namespace {

WelfordBuffers addOperands(LibraryCall& call, const WelfordOperands& operands, uint64_t inBytes, uint64_t outBytes,
                           const char* extraRole, uint64_t extraBytes) {
    WelfordBuffers buffers{};
    buffers.inMean = call.read(*operands.inMean, "inputMean", inBytes);
    buffers.inVariance = call.read(*operands.inVariance, "inputVariance", inBytes);
    if (operands.extra != nullptr) buffers.extra = call.read(*operands.extra, extraRole, extraBytes);
    buffers.outMean = call.write(*operands.outMean, "outputMean", outBytes);
    buffers.outVariance = call.write(*operands.outVariance, "outputVariance", outBytes);
    // The manual forbids even this, but updating in place is how kernels use these calls.
    call.forbidOverlap(true);
    return buffers;
}

}  // namespace

void runWelfordUpdate(const WelfordOperands& operands, const WelfordUpdateOptions& options,
                      const AscendC::WelfordUpdateParam& parameters, const Call& site) {
    LibraryCall call(site);
    const uint32_t size = bytesOf(options.type);
    call.require(parameters.rnLength == 1, "rnLength is {}, and must be 1", parameters.rnLength);
    call.require(parameters.abLength * size % blockBytes == 0, "abLength is {}, which is not a multiple of 32 bytes",
                 parameters.abLength);
    call.requireRange("abComputeLength", parameters.abComputeLength, 1, parameters.abLength);

    const uint64_t count = parameters.abComputeLength;
    const uint64_t touched = (options.copyRest ? parameters.abLength : count) * sizeof(float);
    const WelfordBuffers buffers = addOperands(call, operands, touched, touched, "inputX", count * size);
    call.temp(operands.temp, welfordUpdateMinTemp(size, options.reuseSource),
              welfordUpdateMaxTemp(size, options.reuseSource, count));
    if (options.reuseSource && options.type == Type::F32) call.destroy(*operands.extra, count * size);
    call.groups = touched == count * sizeof(float) ? count : 0;
    call.recipe(6, count);
    call.run([=, type = options.type, reciprocal = parameters.nRec] {
        computeWelfordUpdate(buffers, type, count, reciprocal);
        const uint64_t done = count * sizeof(float);
        if (touched == done) return;
        std::memmove(buffers.outMean + done, buffers.inMean + done, touched - done);
        std::memmove(buffers.outVariance + done, buffers.inVariance + done, touched - done);
    });
}

void runWelfordFinalize(const WelfordOperands& operands, const AscendC::WelfordFinalizePara& parameters,
                        const Call& site) {
    LibraryCall call(site);
    call.require(parameters.abLength != 0 && parameters.abLength % 8 == 0,
                 "abLength is {}, which is not a positive multiple of 8", parameters.abLength);
    call.require(uint64_t{parameters.headCountLength} + parameters.tailCountLength == parameters.abLength,
                 "headCountLength ({}) and tailCountLength ({}) must add up to abLength ({})",
                 parameters.headCountLength, parameters.tailCountLength, parameters.abLength);
    call.require(parameters.tailCount != 0 || parameters.tailCountLength == 0,
                 "tailCount is 0, so tailCountLength must be 0 too, not {}", parameters.tailCountLength);

    const uint64_t bytes = uint64_t{parameters.abLength} * sizeof(float);
    const WelfordBuffers buffers = addOperands(call, operands, bytes, blockBytes, "counts", bytes);
    call.temp(operands.temp, welfordFinalizeMinTemp, welfordFinalizeMaxTemp(parameters.abLength));
    call.groups = 1;
    call.recipe(7, parameters.abLength);
    call.run([buffers, parameters] { computeWelfordFinalize(buffers, parameters); });
}

}  // namespace ascsim
