load("//third_party:cc.bzl", "flagfall_library")

package(default_visibility = ["//adjudicator:above_audit"])

flagfall_library(
    name = "judgement",
    srcs = [
        "judgement.cc",
        "lichess_history.cc",
    ],
    hdrs = [
        "judgement.h",
        "lichess_history.h",
    ],
    deps = [
        "//adjudicator/archive",
        "//adjudicator/board",
        "//adjudicator/prover",
        "//adjudicator/rules",
        "//adjudicator/rules:lichess_questions",
        "@system//:absl",
    ],
)
