load("//third_party:cc.bzl", "flagfall_binary")

flagfall_binary(
    name = "tuner",
    srcs = ["tuner.cc"],
    deps = [
        "//adjudicator/notation",
        "//adjudicator/prover",
        "//third_party:absl",
    ],
)
