load("//third_party:cc.bzl", "flagfall_test")

flagfall_test(
    name = "shadow_test",
    srcs = ["comparison_test.cc"],
    deps = [
        "//adjudicator/shadow",
        "//third_party:absl",
    ],
)
