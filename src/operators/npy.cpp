#include "operators/npy.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cstring>
#include <fstream>
#include <utility>

#include "operators/strides.h"
#include "report/files.h"

namespace ascsim {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view magic = "\x93NUMPY";
constexpr size_t longestHeader = 1 << 16;

// NumPy has no code for bfloat16, and saves it as two raw bytes.
constexpr std::pair<std::string_view, ge::DataType> codes[] = {
    {"b1", ge::DT_BOOL},      {"i1", ge::DT_INT8},        {"u1", ge::DT_UINT8},  {"i2", ge::DT_INT16},
    {"u2", ge::DT_UINT16},    {"i4", ge::DT_INT32},       {"u4", ge::DT_UINT32}, {"i8", ge::DT_INT64},
    {"u8", ge::DT_UINT64},    {"f2", ge::DT_FLOAT16},     {"f4", ge::DT_FLOAT},  {"f8", ge::DT_DOUBLE},
    {"c8", ge::DT_COMPLEX64}, {"c16", ge::DT_COMPLEX128}, {"V2", ge::DT_BF16}};

class Reader {
public:
    explicit Reader(const fs::path& path) : path_(path), file_(path, std::ios::binary) {
        if (!file_ || fs::is_directory(path))
            throw std::system_error(file_ ? EISDIR : errno, std::generic_category(), "cannot read " + path.string());
    }

    Tensor read() {
        readHeader();
        const std::string_view descr = entry("descr", "'\"", "'\"");
        const auto* code = std::ranges::find(codes, descr.substr(std::min<size_t>(1, descr.size())),
                                             [](const auto& row) { return row.first; });
        if (code == std::end(codes)) fail(fmt::format("has elements of type '{}', which are not plain numbers", descr));
        Tensor tensor{code->second, readShape()};
        const uint64_t bytes = tensor.bytes();
        const uint64_t present = fs::file_size(path_) - file_.tellg();
        if (bytes != present)
            fail(fmt::format("is {}: it has {} bytes of data, but {}{} needs {}",
                             present < bytes ? "truncated" : "too long", present, nameOf(tensor.type), tensor.shape,
                             bytes != UINT64_MAX ? std::to_string(bytes) : "more than can be counted"));

        auto data = std::make_shared<std::string>(take(bytes));
        const size_t element = ge::GetSizeByDataType(tensor.type);
        const size_t number = descr[1] == 'c' ? element / 2 : element;
        for (auto at = data->begin(); descr[0] == '>' && at != data->end(); at += number) std::reverse(at, at + number);
        if (entry("fortran_order", "TF", "e") == "ru") {
            std::vector<int64_t> strides = stridesOf({tensor.shape.rbegin(), tensor.shape.rend()});
            std::ranges::reverse(strides);
            const std::string columns = std::exchange(*data, std::string(data->size(), 0));
            copyStrided(data->data(), stridesOf(tensor.shape), columns.data(), strides, tensor.shape, element);
        }
        tensor.data = data->data();
        tensor.owner = std::move(data);
        return tensor;
    }

private:
    [[noreturn]] void fail(const std::string& problem) const {
        throw std::runtime_error(fmt::format("{} {}", path_.string(), problem));
    }

    std::string take(uint64_t bytes) {
        std::string data(bytes, '\0');
        if (!file_.read(data.data(), bytes)) fail("is truncated: it ends within its header");
        return data;
    }

    void readHeader() {
        if (fs::file_size(path_) < magic.size() || take(magic.size()) != magic) fail("is not a .npy file");
        const size_t lengthBytes = take(2)[0] == 1 ? 2 : 4;
        uint32_t length = 0;
        std::memcpy(&length, take(lengthBytes).data(), lengthBytes);
        if (length > longestHeader)
            fail(fmt::format("has a header of {} bytes, and may have at most {}", length, longestHeader));
        header_ = take(length);
    }

    // The text between the first opening and the next closing character after a key of the header's dictionary.
    std::string_view entry(std::string_view key, const char* opening, const char* closing) const {
        const size_t open = header_.find_first_of(opening, header_.find(':', header_.find(key)));
        const size_t close = open < header_.size() ? header_.find_first_of(closing, open + 1) : open;
        if (close == std::string::npos) fail(fmt::format("has no '{}' in its header", key));
        return std::string_view(header_).substr(open + 1, close - open - 1);
    }

    std::vector<int64_t> readShape() const {
        std::vector<int64_t> shape;
        const std::string_view text = entry("shape", "(", ")");
        for (size_t at = text.find_first_not_of(' '); at < text.size(); at = text.find_first_not_of(" ,L", at)) {
            const auto [end, error] = std::from_chars(&text[at], text.data() + text.size(), shape.emplace_back());
            if (error != std::errc() || shape.back() < 0) fail(fmt::format("has the impossible shape ({})", text));
            at = end - text.data();
        }
        return shape;
    }

    fs::path path_;
    std::ifstream file_;
    std::string header_;
};

}  // namespace

Tensor readNpy(const fs::path& path) { return Reader(path).read(); }

void writeNpy(const fs::path& path, const Tensor& tensor) {
    const auto* code = std::ranges::find(codes, tensor.type, [](const auto& row) { return row.second; });
    // Types that NumPy lacks are written as their packed bytes.
    const bool known = code != std::end(codes);
    const std::vector<int64_t> shape = known ? tensor.shape : std::vector{static_cast<int64_t>(tensor.bytes())};
    std::string header = fmt::format("{{'descr': '<{}', 'fortran_order': False, 'shape': ({}{})}}",
                                     known ? code->first : "u1", fmt::join(shape, ", "), shape.size() == 1 ? "," : "");
    constexpr size_t lead = 10, alignment = 64;
    header.append(alignment - 1 - (lead + header.size()) % alignment, ' ').push_back('\n');
    std::string contents = std::string(magic) + '\1' + '\0' + static_cast<char>(header.size() & 0xFF) +
                           static_cast<char>(header.size() >> 8) + header;
    replaceFile(path, contents.append(static_cast<const char*>(tensor.data), tensor.bytes()));
}

}  // namespace ascsim
