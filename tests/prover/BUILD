load("//third_party:cc.bzl", "flagfall_test")

flagfall_test(
    name = "prover_test",
    srcs = glob(["*.cc"]),
    deps = [
        "//adjudicator/board",
        "//adjudicator/notation",
        "//adjudicator/prover",
        "//tests/support:positions",
        "//tests/support:random_positions",
    ],
)
