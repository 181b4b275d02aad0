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
    args = ["$(location //adjudicator/engine/bench:signature)"],
    data = [
        "signature.txt",
        "//adjudicator/engine/bench:signature",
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
