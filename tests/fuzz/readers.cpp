// Feeds libFuzzer's input to the reader that the variable READER names. A reader may refuse it, but not crash.
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>

#include "driver/rewriter.h"
#include "operators/npy.h"
#include "report/comparison.h"
#include "report/suppressions.h"

namespace {

using namespace ascsim;

void rewrite(std::string_view source) {
    if (std::ranges::count(rewriteSource(source).text, '\n') != std::ranges::count(source, '\n')) std::abort();
}

void readTensor(std::string_view bytes) {
    static const int file = memfd_create("tensor", 0);
    if (ftruncate(file, 0) != 0 || pwrite(file, bytes.data(), bytes.size(), 0) != std::ssize(bytes)) std::abort();
    if (readNpy("/proc/self/fd/" + std::to_string(file)).bytes() > bytes.size()) std::abort();
}

void suppress(std::string_view text) {
    Suppressions(text, "rules").covers({.kind = Kind::Race, .locations = {{Site{"kernels/add.asc", 31}, "Add"}}});
}

void compareWithItself(std::string_view json) {
    const Estimates estimates = readEstimates(json, "report");
    toText(compare(estimates, estimates, 2));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    static const auto read = std::map<std::string, void (*)(std::string_view)>{
        {"rewriter", rewrite},
        {"npy", readTensor},
        {"suppressions", suppress},
        {"report",
         compareWithItself}}.at(std::getenv("READER"));
    try {
        read({reinterpret_cast<const char*>(data), size});
    } catch (const std::invalid_argument&) {
        return 0;
    } catch (const std::runtime_error&) {
        return 0;
    }
    return 0;
}
