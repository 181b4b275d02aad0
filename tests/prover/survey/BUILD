load("//third_party:cc.bzl", "flagfall_binary")

flagfall_binary(
    name = "survey",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    deps = [
        "//adjudicator/board",
        "//adjudicator/cli:command",
        "//adjudicator/forced:tablebase",
        "//adjudicator/material",
        "//adjudicator/notation",
        "//adjudicator/prover",
        "//tests/support:random_positions",
        "//third_party:absl",
    ],
)
