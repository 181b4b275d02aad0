workspace(name = "flagfall")

load("//third_party:system.bzl", "debian_bazel_rules", "library_sources", "system_libraries")

debian_bazel_rules()

system_libraries(
    name = "system",
    libraries = {
        "absl": "absl_statusor absl_strings absl_str_format absl_flat_hash_map absl_flat_hash_set absl_time",
        # pkg-config would also name libraries for formats that are never read.
        "archive": "-larchive -lnettle -llzma -lzstd -lbz2 -lz",
        "benchmark": "benchmark",
        "bz2": "-lbz2",
        "cli11": "CLI11",
        "gtest_main": "gmock_main",
        "icu": "-licuuc",
        "protobuf": "protobuf",
        "rapidjson": "RapidJSON",
        "zlib": "zlib",
        "zstd": "libzstd",
    },
)

library_sources(name = "library_sources")
