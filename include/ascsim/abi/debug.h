// Printing and assertions inside a kernel.
#pragma once

#include "ascsim/abi/copy.h"

namespace ascsim {

namespace types {
constexpr TypeSet dumpable = only(Type::Bool) | i8 | u8 | i16 | u16 | i32 | u32 | i64 | u64 | floats | bf16;
}
void dumpTensor(const CopyEnd& tensor, Type type, uint32_t label, uint32_t count, const uint32_t* dims, uint32_t rank,
                const Call& call);
// One line for each 32-byte block.
void printTensor(const LocalRef& tensor, Type type, uint32_t count, const Call& call);
// Returns 0, or -1 if the file cannot be written.
int32_t saveTensor(const LocalRef& tensor, const char* path, const Call& call);
bool insideKernel();

// Stops the launch, or the program when no kernel is running.
[[noreturn]] void failAssertion(const char* text, const Call& call);

}  // namespace ascsim
