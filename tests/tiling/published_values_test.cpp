#include "tiling/published_values.h"

#include <gtest/gtest.h>

#include <fstream>
#include <iostream>
#include <sstream>

namespace ascsim::test {
namespace {

std::map<std::string, Handler>& registeredHandlers() {
    static std::map<std::string, Handler> handlers;
    return handlers;
}

std::vector<std::string> split(const std::string& text, char separator) {
    std::vector<std::string> parts;
    std::istringstream stream(text);
    for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
    return parts;
}

struct Row {
    std::string function;
    std::string arguments;
    std::string output;
    std::string value;
};

testing::AssertionResult matches(const Handler& handler, const Row& row) {
    const int64_t expected = row.value == "true" ? 1 : row.value == "false" ? 0 : std::stoll(row.value);
    auto failure = testing::AssertionFailure() << row.function << "(" << row.arguments << "): " << row.output;
    try {
        const int64_t actual = handler(Arguments(row.arguments)).at(row.output);
        if (actual == expected) return testing::AssertionSuccess();
        return failure << " is " << actual << ", published as " << row.value;
    } catch (const std::exception& error) {
        return failure << " could not be computed: " << error.what();
    }
}

TEST(PublishedValues, HostFunctionsReturnThem) {
    std::ifstream table(ASCSIM_TILING_VALUES);
    if (!table) GTEST_SKIP() << "the published values are not part of the project; put them at " ASCSIM_TILING_VALUES;

    int total = 0;
    int matched = 0;
    std::string line;
    std::getline(table, line);
    while (std::getline(table, line)) {
        const auto columns = split(line, '\t');
        const Row row{columns.at(0), columns.at(1), columns.at(2), columns.at(3)};
        ++total;
        const auto handler = registeredHandlers().find(row.function);
        ASSERT_NE(handler, registeredHandlers().end()) << "no test calls " << row.function;
        const auto result = matches(handler->second, row);
        EXPECT_TRUE(result);
        matched += result ? 1 : 0;
    }
    std::cout << matched << "/" << total << " published values match\n";
    EXPECT_GT(matched, 0);
}

}  // namespace

PublishedFunctions::PublishedFunctions(std::initializer_list<std::pair<const std::string, Handler>> handlers) {
    registeredHandlers().insert(handlers);
}

Arguments::Arguments(const std::string& list) {
    for (const std::string& entry : split(list, ';')) {
        const size_t equals = entry.find('=');
        entries_.emplace_back(entry.substr(0, equals), entry.substr(equals + 1));
    }
}

const std::string& Arguments::text(const std::string& name) const {
    for (const auto& [key, value] : entries_) {
        if (key == name) return value;
    }
    throw std::out_of_range("the row has no argument " + name);
}

uint32_t Arguments::number(const std::string& name) const { return std::stoll(text(name)); }

bool Arguments::flag(const std::string& name) const { return choice<bool>(name, {{"false", false}, {"true", true}}); }

ge::Shape Arguments::shape(const std::string& name) const {
    std::vector<int64_t> dims;
    for (const std::string& dim : split(text(name), 'x')) dims.push_back(std::stoll(dim));
    return ge::Shape(dims);
}

ge::DataType Arguments::dataType(const std::string& name) const {
    return choice<ge::DataType>(name, {{"DT_FLOAT", ge::DT_FLOAT},
                                       {"DT_FLOAT16", ge::DT_FLOAT16},
                                       {"DT_BF16", ge::DT_BF16},
                                       {"DT_INT8", ge::DT_INT8},
                                       {"DT_UINT8", ge::DT_UINT8}});
}

Arguments Arguments::from() const {
    const std::string prefix = "from.";
    Arguments result("");
    for (const auto& [key, value] : entries_) {
        if (key.starts_with(prefix)) result.entries_.emplace_back(key.substr(prefix.size()), value);
    }
    return result;
}

}  // namespace ascsim::test
