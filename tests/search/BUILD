load("//third_party:cc.bzl", "flagfall_binary", "flagfall_test")

flagfall_test(
    name = "search_test",
    size = "small",
    srcs = glob(["*_test.cc"]),
    deps = [
        "//adjudicator/base:limits",
        "//adjudicator/board",
        "//adjudicator/notation",
        "//adjudicator/prover",
        "//tests/support:positions",
        "//tests/support:random_positions",
    ],
)

sh_test(
    name = "signature_test",
    size = "small",
    srcs = ["signature_test.sh"],
    args = ["$(location //adjudicator/cli/bench:signature)"],
    data = [
        "signature.txt",
        "//adjudicator/cli/bench:signature",
    ],
)

flagfall_binary(
    name = "dead_benchmark",
    srcs = ["dead_benchmark.cc"],
    deps = [
        "//adjudicator/formats:readers",
        "//adjudicator/prover",
    ],
)
