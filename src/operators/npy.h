// NumPy's .npy files.
#pragma once

#include <filesystem>

#include "operators/values.h"

namespace ascsim {

// The result is in C order and the host's byte order. Throws std::runtime_error saying what is wrong with the file.
Tensor readNpy(const std::filesystem::path& path);
void writeNpy(const std::filesystem::path& path, const Tensor& tensor);

}  // namespace ascsim
