// Reading and writing whole files. Both throw std::system_error with the path and the cause.
#pragma once

#include <filesystem>
#include <string>

namespace ascsim {

std::string readFile(const std::filesystem::path& path);
// Readers see the old contents or the new, never a part.
void replaceFile(const std::filesystem::path& path, std::string_view contents);

}  // namespace ascsim
