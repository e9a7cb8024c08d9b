#include "operators/direct_kernel.h"

#include <dlfcn.h>
#include <fmt/core.h>

#include <sstream>

#include "driver/build_cache.h"
#include "operators/device_buffer.h"
#include "operators/state.h"

namespace ascsim {

std::vector<DirectKernel> DirectKernel::loadAll(const std::filesystem::path& source,
                                                const std::vector<std::string>& instances,
                                                const std::vector<std::string>& compilerFlags) {
    BuildRequest request = BuildRequest::parse(Command{source, "-shared", "-Wl,-Bsymbolic"} + compilerFlags);
    request.exportKernels = true;
    request.exportedInstances = instances;
    const Compiler compiler(Toolchain::find(), std::move(request));
    void* library = openLibrary(BuildCache(compiler).program());
    std::vector<DirectKernel> kernels;
    for (const ExportedKernel* kernel = *static_cast<const ExportedKernel**>(dlsym(library, exportedKernelsSymbol));
         kernel != nullptr; kernel = kernel->next)
        kernels.insert(kernels.begin(), DirectKernel(*kernel));
    return kernels;
}

DirectKernel::DirectKernel(const ExportedKernel& kernel) : kernel_(&kernel) {
    std::istringstream names(kernel.parameterNames);
    for (const KernelParameter& described : std::span(kernel.parameters, kernel.parameterCount)) {
        std::string name;
        std::getline(names, name, ',');
        parameters_.push_back({described, name});
        labels_.push_back(intern(
            fmt::format("argument {} of {}", name.empty() ? std::to_string(parameters_.size()) : name, kernel.name)));
    }
}

void DirectKernel::launch(int64_t blocks, const std::vector<std::span<uint8_t>>& arguments) const {
    std::vector<const void*> values(arguments.size());
    std::vector<size_t> pointers;
    for (size_t i = 0; i < arguments.size(); ++i) {
        values[i] = arguments[i].data();
        if (parameters_[i].isPointer) pointers.push_back(i);
        else if (arguments[i].size() != parameters_[i].bytes)
            throw std::invalid_argument(fmt::format("{} has {} bytes, and should have {}", labels_[i],
                                                    arguments[i].size(), parameters_[i].bytes));
    }
    std::vector<uint8_t*> addresses(arguments.size());
    for (const size_t i : pointers) values[i] = static_cast<const void*>(&addresses[i]);
    std::erase_if(pointers, [&](size_t i) { return arguments[i].data() == nullptr; });
    std::ranges::sort(pointers, {}, [&](size_t i) { return arguments[i].data(); });

    // The launch takes the device itself.
    const auto release = [](std::list<DeviceBuffer>* buffers) {
        const DeviceLock device;
        delete buffers;
    };
    const std::unique_ptr<std::list<DeviceBuffer>, decltype(release)> buffers(new std::list<DeviceBuffer>, release);
    // Arrays that overlap share one buffer.
    for (auto first = pointers.begin(), last = first; first != pointers.end(); first = last) {
        uint8_t* start = arguments[*first].data();
        size_t bytes = 0;
        for (; last != pointers.end() && (last == first || arguments[*last].data() < start + bytes); ++last)
            bytes = std::max<size_t>(bytes, arguments[*last].data() - start + arguments[*last].size());
        uint8_t* address = buffers->emplace_back(*DeviceLock(), start, bytes, labels_[*first]).address();
        for (const size_t i : std::span(first, last)) addresses[i] = address + (arguments[i].data() - start);
    }
    kernel_->launch(blocks, values.data());
}

}  // namespace ascsim
