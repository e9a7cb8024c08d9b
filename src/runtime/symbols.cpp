#include "runtime/symbols.h"

#include <dlfcn.h>
#include <dwarf.h>
#include <elfutils/libdwfl.h>
#include <link.h>
#include <unistd.h>

#include <filesystem>
#include <mutex>
#include <set>
#include <unordered_map>

#include "machine/module_names.h"

extern "C" void* __tls_get_addr(size_t* moduleAndOffset);

namespace ascsim {
namespace {

namespace fs = std::filesystem;

// Opened afresh for each question, since libraries come and go.
class Process {
public:
    Process() : session_(dwfl_begin(&callbacks), dwfl_end) {
        dwfl_linux_proc_report(session_.get(), getpid());
        dwfl_report_end(session_.get(), nullptr, nullptr);
    }
    Dwfl_Module* moduleAt(uintptr_t address) const { return dwfl_addrmodule(session_.get(), address); }

private:
    // Separate debug files are not searched for, which also keeps libdw off the network.
    static int noDebugFile(Dwfl_Module*, void**, const char*, Dwarf_Addr, const char*, const char*, GElf_Word, char**) {
        return -1;
    }
    static constexpr Dwfl_Callbacks callbacks{dwfl_linux_proc_find_elf, noDebugFile, nullptr, nullptr};

    std::unique_ptr<Dwfl, void (*)(Dwfl*)> session_;
};

template <class Visit>
void forEachSymbol(Dwfl_Module* module, Visit visit) {
    for (int index = 1; index < dwfl_module_getsymtab(module); ++index) {
        GElf_Sym symbol;
        GElf_Addr address = 0;
        if (const char* name = dwfl_module_getsym_info(module, index, &symbol, &address, nullptr, nullptr, nullptr))
            visit(std::string_view(name), symbol, address);
    }
}

struct TlsImage {
    uintptr_t inside;
    size_t moduleId = 0;
    std::string_view initialised{};
};

int findTlsImage(dl_phdr_info* info, size_t /*size*/, void* data) {
    auto& image = *static_cast<TlsImage*>(data);
    const std::span segments(info->dlpi_phdr, info->dlpi_phnum);
    const auto holds = [&](const ElfW(Phdr) & segment) {
        return segment.p_type == PT_LOAD && image.inside - info->dlpi_addr - segment.p_vaddr < segment.p_memsz;
    };
    if (std::ranges::none_of(segments, holds)) return 0;
    image.moduleId = info->dlpi_tls_modid;
    for (const auto& segment : segments) {
        if (segment.p_type == PT_TLS)
            image.initialised = {reinterpret_cast<const char*>(info->dlpi_addr + segment.p_vaddr), segment.p_filesz};
    }
    return 1;
}

Dl_info ownLibrary() {
    Dl_info info{};
    dladdr(reinterpret_cast<void*>(&findUserFrame), &info);
    return info;
}

bool isUserFile(const char* file) {
    std::error_code ignored;
    const std::string path = fs::weakly_canonical(file, ignored);
    const std::string headers =
        fs::weakly_canonical(fs::path(ownLibrary().dli_fname).parent_path() / "../include", ignored);
    return !path.starts_with(headers + '/') && !path.starts_with("/usr/");
}

std::optional<Site> userSite(const char* file, uint64_t line) {
    if (file == nullptr || line == 0 || !isUserFile(file)) return std::nullopt;
    // A Site's file must outlive it.
    static auto* const files = new std::set<std::string>;
    return Site{files->emplace(file).first->c_str(), static_cast<unsigned>(line)};
}

// Code inlined from a header is attributed to the call that brought it in.
std::optional<Site> userSiteAt(Dwfl_Module* module, uintptr_t address) {
    int line = 0;
    Dwfl_Line* row = dwfl_module_getsrc(module, address);
    const char* file = row != nullptr ? dwfl_lineinfo(row, nullptr, &line, nullptr, nullptr, nullptr) : nullptr;
    std::optional<Site> site = userSite(file, line);
    Dwarf_Addr bias = 0;
    Dwarf_Die* unit = dwfl_module_addrdie(module, address, &bias);
    Dwarf_Files* files = nullptr;
    if (site || unit == nullptr || dwarf_getsrcfiles(unit, &files, nullptr) != 0) return site;

    Dwarf_Die scope = *unit;
    for (bool deeper = dwarf_child(&scope, &scope) == 0; deeper;) {
        if (dwarf_haspc(&scope, address - bias) != 1) {
            deeper = dwarf_siblingof(&scope, &scope) == 0;
            continue;
        }
        Dwarf_Attribute attribute;
        Dwarf_Word callFile = 0;
        Dwarf_Word callLine = 0;
        if (dwarf_formudata(dwarf_attr(&scope, DW_AT_call_file, &attribute), &callFile) == 0 &&
            dwarf_formudata(dwarf_attr(&scope, DW_AT_call_line, &attribute), &callLine) == 0) {
            if (const auto caller = userSite(dwarf_filesrc(files, callFile, nullptr, nullptr), callLine)) site = caller;
        }
        deeper = dwarf_child(&scope, &scope) == 0;
    }
    return site;
}

}  // namespace

Entry findCubeTwin(Entry function) {
    const Process process;
    const auto address = reinterpret_cast<uintptr_t>(function);
    Dwfl_Module* module = process.moduleAt(address);
    const char* own = module != nullptr ? dwfl_module_addrname(module, address) : nullptr;
    if (own == nullptr) return nullptr;
    // Static kernels of several files may share a name, and the linker keeps each file's two copies together.
    const std::string wanted = own + std::string(cubeModuleSuffix);
    const auto distance = [address](uintptr_t other) { return other > address ? other - address : address - other; };
    uintptr_t nearest = 0;
    forEachSymbol(module, [&](std::string_view name, const GElf_Sym& /*symbol*/, GElf_Addr at) {
        if (name == wanted && distance(at) < distance(nearest)) nearest = at;
    });
    return reinterpret_cast<Entry>(nearest);
}

uint8_t* ModuleStorage::ofThisThread() const {
    size_t index[2] = {moduleId, 0};
    return static_cast<uint8_t*>(__tls_get_addr(index));
}

ModuleStorage findBlockLocals(Entry function) {
    TlsImage image{reinterpret_cast<uintptr_t>(function)};
    dl_iterate_phdr(findTlsImage, &image);
    ModuleStorage storage{image.moduleId, {}};
    if (image.moduleId == 0) return storage;
    const Process process;
    std::set<uint64_t> seen;
    forEachSymbol(
        process.moduleAt(image.inside), [&](std::string_view name, const GElf_Sym& symbol, GElf_Addr /*address*/) {
            if (GELF_ST_TYPE(symbol.st_info) != STT_TLS || !name.contains(blockLocalTag) ||
                !seen.insert(symbol.st_value).second)
                return;
            std::string initial(
                image.initialised.substr(std::min<size_t>(symbol.st_value, image.initialised.size()), symbol.st_size));
            initial.resize(symbol.st_size);
            storage.blockLocals.push_back({static_cast<ptrdiff_t>(symbol.st_value), std::move(initial)});
        });
    return storage;
}

std::optional<VariableSymbol> findVariable(const void* address) {
    // The loader knows a module's zero-filled variables too, which are in no mapping of its file.
    Dl_info holder{};
    if (dladdr(address, &holder) == 0) return std::nullopt;
    const Process process;
    std::optional<VariableSymbol> found;
    uint32_t index = 0;
    forEachSymbol(process.moduleAt(reinterpret_cast<uintptr_t>(holder.dli_fbase)),
                  [&](std::string_view /*name*/, const GElf_Sym& symbol, GElf_Addr at) {
                      if (GELF_ST_TYPE(symbol.st_info) == STT_OBJECT &&
                          reinterpret_cast<uintptr_t>(address) - at < symbol.st_size)
                          found = {reinterpret_cast<uint8_t*>(at), symbol.st_size, index};
                      ++index;
                  });
    return found;
}

Site siteOfCall(void* returnAddress) {
    static thread_local std::unordered_map<void*, Site> known;
    const auto [entry, added] = known.try_emplace(returnAddress);
    void* const call = static_cast<char*>(returnAddress) - 1;
    if (added) entry->second = findUserFrame({&call, 1}).value_or(Site{"", 0});
    return entry->second;
}

std::optional<Site> findUserFrame(std::span<void* const> frames) {
    static std::mutex mutex;
    const std::lock_guard lock(mutex);
    const Process process;
    const Dwfl_Module* library = process.moduleAt(reinterpret_cast<uintptr_t>(&findUserFrame));
    for (size_t depth = 0; depth < frames.size(); ++depth) {
        const uintptr_t address = reinterpret_cast<uintptr_t>(frames[depth]) - (depth == 0 ? 0 : 1);
        Dwfl_Module* module = process.moduleAt(address);
        if (module == nullptr || module == library) continue;
        if (const auto site = userSiteAt(module, address)) return site;
    }
    return std::nullopt;
}

}  // namespace ascsim
