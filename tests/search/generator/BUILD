load("//third_party:cc.bzl", "flagfall_binary")

flagfall_binary(
    name = "positions",
    srcs = ["positions.cc"],
    deps = [
        "//adjudicator/board",
        "//adjudicator/notation",
        "//tests/support:random_positions",
    ],
)
