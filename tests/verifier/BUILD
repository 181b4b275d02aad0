load("//third_party:cc.bzl", "flagfall_binary", "flagfall_library", "flagfall_test")

flagfall_library(
    name = "trials_library",
    srcs = [
        "bridge.cc",
        "forger.cc",
    ],
    hdrs = [
        "bridge.h",
        "forger.h",
    ],
    deps = [
        "//adjudicator/board",
        "//adjudicator/certifier",
        "//adjudicator/engine",
        "//adjudicator/material",
        "//adjudicator/notation",
        "//adjudicator/protocol",
        "//adjudicator/prover",
        "//adjudicator/verifier",
        "//adjudicator/verifier:parts",
        "//tests/material:enumeration",
        "//tests/prover/soundness:fuzzer",
        "//tests/support:random_positions",
        "//third_party:absl",
    ],
)

flagfall_binary(
    name = "trials",
    srcs = ["trials.cc"],
    deps = [
        ":trials_library",
        "//adjudicator/cli:command",
        "//adjudicator/formats",
    ],
)

flagfall_test(
    name = "verifier_test",
    srcs = glob(["*_test.cc"]),
    deps = [
        ":trials_library",
        "//adjudicator/material",
        "//tests/support:positions",
    ],
)
