load("//third_party:cc.bzl", "flagfall_test")

flagfall_test(
    name = "rules_test",
    srcs = glob(["*_test.cc"]) + ["situation.h"],
    deps = [
        "//adjudicator/board",
        "//adjudicator/engine",
        "//adjudicator/notation",
        "//adjudicator/protocol",
        "//adjudicator/prover",
        "//adjudicator/rules",
        "//tests/support:positions",
        "//third_party:absl",
    ],
)
