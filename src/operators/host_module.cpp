#include "operators/host_module.h"

#include <dlfcn.h>
#include <fmt/core.h>

#include <boost/core/demangle.hpp>
#include <cstdarg>
#include <utility>

#include "ascsim/host_log.h"
#include "ascsim/tiling_layout.h"
#include "base/alog_pub.h"
#include "operators/operator.h"
#include "utils/log/asc_cpu_log.h"

namespace ascsim {
namespace {

constexpr int errorLevel = 3;
constexpr size_t longestLog = 4096;

thread_local std::string loggedErrors;
// What a module's initialisers have registered so far.
thread_local HostModule registered;
thread_local std::vector<ops::OpDef* (*)()> definitionMakers;

bool printsLog(int level) { return std::getenv("ASCEND_GLOBAL_LOG_LEVEL") != nullptr && logsLevel(level); }

}  // namespace

std::mutex& hostCodeMutex() {
    static std::mutex mutex;
    return mutex;
}

void* openLibrary(const std::filesystem::path& library) {
    // Lazily, since host code may name functions that exist only in builds for other chips.
    void* handle = dlopen(library.c_str(), RTLD_LAZY | RTLD_LOCAL);
    if (handle == nullptr)
        throw OperatorError(OperatorError::Cause::Project, fmt::format("the operator cannot be loaded: {}", dlerror()));
    return handle;
}

const HostModule& HostModule::load(const std::filesystem::path& library) {
    static auto* const modules = new std::map<std::filesystem::path, HostModule>;
    const std::lock_guard lock(hostCodeMutex());
    if (modules->contains(library)) return modules->at(library);
    registered = {};
    definitionMakers.clear();
    openLibrary(library);
    for (const auto make : definitionMakers) registered.definitions.emplace_back(make());
    registered.library = library;
    return (*modules)[library] = std::move(registered);
}

std::string nameOf(const std::type_info& type) { return boost::core::demangle(type.name()); }

HostFunctions& hostFunctionsOf(const char* operatorName) { return registered.functions[operatorName]; }

bool addDefinition(ops::OpDef* (*make)()) {
    definitionMakers.push_back(make);
    return true;
}

bool noteTilingField(const std::type_info& owner, size_t ownerBytes, const char* name, size_t offset,
                     const std::type_info& element, size_t elementBytes, size_t arrayLength) {
    TilingLayout& layout = registered.layouts[nameOf(owner)];
    layout.bytes = ownerBytes;
    layout.fields[offset] = {name, offset, nameOf(element), elementBytes, arrayLength};
    return true;
}

bool noteTilingUse(const char* use, const std::type_info& type) {
    return registered.tilingUses.emplace(use, nameOf(type)).second;
}

const TemplateParameters& declareTemplate(const char* operatorName,
                                          std::initializer_list<TemplateParameter> parameters) {
    return registered.templates.emplace_back(operatorName, KernelTemplate{parameters, {}}).second.parameters;
}

bool selectTemplates(std::initializer_list<TemplateParameters> selections) {
    if (!registered.templates.empty()) registered.templates.back().second.selections = selections;
    return true;
}

bool hostLogWants(int level) { return level >= errorLevel || printsLog(level); }

void hostLog(int level, const char* file, int line, const char* format, ...) {
    char text[longestLog];
    va_list arguments;
    va_start(arguments, format);
    std::vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    const std::string entry = file != nullptr ? fmt::format("{}:{}: {}", file, line, text) : text;
    if (printsLog(level)) fmt::print(stderr, "{}\n", entry);
    if (level >= errorLevel && loggedErrors.size() < longestLog) loggedErrors += "\n  " + entry;
}

std::string takeHostLog() { return std::exchange(loggedErrors, {}); }

}  // namespace ascsim

int CheckLogLevel(int module, int level) { return AlogCheckDebugLevel(module, level); }
