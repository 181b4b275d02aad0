load("//third_party:cc.bzl", "flagfall_binary", "flagfall_test")

flagfall_test(
    name = "engine_test",
    srcs = glob(["*_test.cc"]),
    deps = [
        "//adjudicator/capi",
        "//adjudicator/engine",
        "//adjudicator/formats/pasted",
        "//adjudicator/notation",
        "//adjudicator/protocol",
        "//adjudicator/verifier",
        "//proto/flagfall/v1:flagfall_cc_proto",
    ],
)

flagfall_binary(
    name = "benchmark",
    srcs = ["benchmark_main.cc"],
    deps = [
        "//adjudicator/capi",
        "//proto/flagfall/v1:flagfall_cc_proto",
        "//third_party:benchmark",
    ],
)
