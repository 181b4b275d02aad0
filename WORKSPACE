workspace(name = "flagfall")

load("//third_party:system.bzl", "debian_bazel_rules", "system_libraries")

debian_bazel_rules()

system_libraries(
    name = "system",
    libraries = {
        "absl": "absl_statusor absl_strings absl_str_format absl_flat_hash_map absl_flat_hash_set absl_time",
        "archive": "libarchive",
        "benchmark": "benchmark",
        "bz2": "-lbz2",
        "gtest_main": "gmock_main",
        "protobuf": "protobuf",
        "zlib": "zlib",
        "zstd": "libzstd",
    },
)
