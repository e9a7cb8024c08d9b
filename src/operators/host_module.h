// An operator project's host code, loaded into this process, and what it registered.
#pragma once

#include <filesystem>
#include <map>
#include <mutex>

#define ASCSIM_OPERATOR_HOST
#include "ascendc/host_api/tiling/template_argument.h"
#include "register/op_def_registry.h"

namespace ascsim {

struct TilingLayout {
    struct Field {
        std::string name;
        size_t offset;
        std::string type;
        size_t elementBytes;
        size_t arrayLength;  // 0 for a field that is no array
    };

    size_t bytes = 0;
    std::map<size_t, Field> fields;  // by offset
};

struct KernelTemplate {
    TemplateParameters parameters;
    std::vector<TemplateParameters> selections;
};

struct HostModule {
    // Modules stay loaded, since functions and diagnostics point into them.
    static const HostModule& load(const std::filesystem::path& library);

    std::filesystem::path library;
    std::vector<std::unique_ptr<ops::OpDef>> definitions;
    std::map<std::string, HostFunctions> functions;
    std::map<std::string, TilingLayout> layouts;    // by the struct's qualified name
    std::map<std::string, std::string> tilingUses;  // from OPERATOR or OPERATOR_KEY to a struct's name
    std::list<std::pair<std::string, KernelTemplate>> templates;
};

// Host code keeps state in globals, so only one thread at a time may load or call it.
std::mutex& hostCodeMutex();

// Throws OperatorError.
void* openLibrary(const std::filesystem::path& library);
std::string nameOf(const std::type_info& type);
// The errors that host code has logged on this thread since the last call, each on a new line.
std::string takeHostLog();

}  // namespace ascsim
