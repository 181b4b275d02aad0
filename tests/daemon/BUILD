load("//third_party:cc.bzl", "flagfall_fuzzer", "flagfall_library", "flagfall_test")

flagfall_library(
    name = "exercise",
    srcs = ["exercise.cc"],
    hdrs = ["exercise.h"],
    deps = [
        "//adjudicator/daemon",
        "//proto/flagfall/v1:flagfall_cc_proto",
    ],
)

flagfall_test(
    name = "daemon_test",
    srcs = [
        "connection.cc",
        "connection.h",
        "log_test.cc",
        "operations_test.cc",
        "parts_test.cc",
        "requests.h",
        "serve_test.cc",
    ],
    data = ["//adjudicator/cli:flagfall"],
    deps = [
        ":exercise",
        "//adjudicator:version",
        "//adjudicator/base",
        "//adjudicator/daemon",
        "//adjudicator/protocol",
        "//adjudicator/prover",
        "//proto/flagfall/v1:flagfall_cc_proto",
        "//tests/support:positions",
        "//tests/support:random_positions",
        "//third_party:absl",
    ],
)

flagfall_fuzzer(
    name = "request_fuzzer",
    srcs = ["request_fuzzer.cc"],
    deps = [":exercise"],
)
