load("//third_party:cc.bzl", "flagfall_test")

flagfall_test(
    name = "engine_test",
    srcs = glob(["*.cc"]),
    deps = [
        "//adjudicator/capi",
        "//adjudicator/engine",
        "//adjudicator/formats/pasted",
        "//adjudicator/notation",
        "//adjudicator/verifier",
        "//proto/flagfall/v1:flagfall_cc_proto",
    ],
)
