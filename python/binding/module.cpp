// ascsim._core: settings, reports and errors.
#include <fmt/core.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/set.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <algorithm>

#include "binding.h"
#include "driver/build_cache.h"
#include "operators/includes.h"
#include "operators/operator.h"
#include "report/comparison.h"
#include "report/files.h"
#include "report/html.h"
#include "runtime/device.h"
#include "runtime/findings.h"

namespace ascsim::python {
namespace {

void raise(const char* name, const std::exception& error) {
    PyErr_SetObject(nb::module_::import_("ascsim.errors").attr(name).ptr(), asText(error.what()).ptr());
}

const char* errorNameOf(OperatorError::Cause cause) {
    switch (cause) {
        case OperatorError::Cause::Project: return "ProjectError";
        case OperatorError::Cause::Arguments: return "ArgumentError";
        case OperatorError::Cause::Inference: return "InferenceError";
        case OperatorError::Cause::Tiling: return "TilingError";
        case OperatorError::Cause::MissingKernel: return "MissingKernelError";
        case OperatorError::Cause::HostFault: return "HostError";
    }
    return "AscsimError";
}

void translate(const std::exception_ptr& thrown, void* /*payload*/) {
    try {
        std::rethrow_exception(thrown);
    } catch (const OperatorError& error) {
        raise(errorNameOf(error.cause), error);
    } catch (const ToolFailed& error) {
        raise("BuildError", error);
    } catch (const std::invalid_argument& error) {
        raise("ArgumentError", error);
    } catch (const nb::builtin_exception&) {
        throw;
    } catch (const std::runtime_error& error) {
        raise("AscsimError", error);
    }
}

Settings settingsWith(Settings result, const std::map<std::string, std::string>& variables) {
    for (const auto& [variable, value] : variables) {
        const auto info = std::ranges::find(settingInfos(), variable, &SettingInfo::variable);
        if (info == settingInfos().end()) throw std::invalid_argument(fmt::format("{} is not a setting", variable));
        info->apply(result, value);
    }
    return result;
}

nb::list compareReports(const std::filesystem::path& before, const std::filesystem::path& after, double tolerance) {
    nb::list rows;
    const Estimates old = readEstimates(readFile(before), before);
    for (const KernelChange& change : compare(old, readEstimates(readFile(after), after), tolerance))
        rows.append(nb::make_tuple(change.kernel, change.beforeUs, change.afterUs, change.slower));
    return rows;
}

// The user's own files that a program's command line reaches.
std::set<std::filesystem::path> sourceFiles(const Command& words) {
    const BuildRequest request = BuildRequest::parse(words);
    Command folders;
    for (const std::filesystem::path& folder : request.includeFolders) folders.push_back("-I" + folder.string());
    return followIncludes(request.sources, folders).files;
}

nb::list socs() {
    nb::list rows;
    for (const Soc& soc : knownSocs()) rows.append(nb::make_tuple(soc.name, soc.vectorCores));
    return rows;
}

nb::list textsOf(const Report& report) {
    nb::list texts;
    for (const Diagnostic& diagnostic : report.diagnostics) texts.append(asText(toText(diagnostic, false)));
    return texts;
}

}  // namespace

Report onDevice(const Settings& settings, const std::function<void()>& work) {
    static std::mutex mutex;
    const nb::gil_scoped_release released;
    const std::lock_guard lock(mutex);
    DeviceLock()->settings = settings;
    std::exception_ptr failure;
    try {
        work();
    } catch (...) {
        failure = std::current_exception();
    }
    // What a kernel has printed belongs before whatever Python prints next.
    std::fflush(stdout);
    Report report = Findings::instance().takeReport();
    if (failure) std::rethrow_exception(failure);
    return report;
}

nb::str asText(std::string_view bytes) {
    return nb::steal<nb::str>(PyUnicode_DecodeUTF8(bytes.data(), static_cast<Py_ssize_t>(bytes.size()), "replace"));
}

}  // namespace ascsim::python

NB_MODULE(_core, module) {
    using namespace ascsim;
    using namespace ascsim::python;

    // Test runners keep objects alive past the interpreter's end.
    nb::set_leak_warnings(false);
    nb::register_exception_translator(translate);
    Findings::instance().setPrinting(false);
    Findings::instance().takeReport();
    keepToolMessages();

    module.def("install_root", installRoot);
    nb::class_<Settings>(module, "Settings")
        .def("__init__", [](Settings* self) { new (self) Settings(settings()); })
        .def_prop_ro("vector_cores", [](const Settings& settings) { return settings.soc->vectorCores; })
        .def("changed", settingsWith);
    nb::class_<Report>(module, "Report")
        .def_prop_ro("has_findings", [](const Report& report) { return !report.diagnostics.empty(); })
        .def("json", [](const Report& report) { return toJson(report); })
        .def("texts", textsOf)
        .def("estimates", [](const Report& report) { return asText(estimatesOf(report)); })
        .def("html", [](const Report& report) { return toHtml(toJson(report, true)); })
        .def("trace", toTrace);
    module.def("to_html", toHtml);
    module.def("replace_file", replaceFile);
    module.def("journal_folder", BuildCache::journalFolder);
    module.def("compare", compareReports);
    module.def("source_files", sourceFiles);
    module.def("socs", socs);
    bindOperators(module);
    bindKernels(module);
}
