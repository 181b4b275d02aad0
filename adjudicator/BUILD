load("//third_party:cc.bzl", "flagfall_library")

# The ways in. None of them may use another.
package_group(
    name = "doors",
    packages = [
        "//adjudicator/audit/...",
        "//adjudicator/capi/...",
        "//adjudicator/check/...",
        "//adjudicator/daemon/...",
        "//adjudicator/shadow/...",
    ],
)

# What puts the doors together.
package_group(
    name = "programs",
    packages = [
        "//adjudicator/cli/...",
        "//adjudicator/web/...",
        "//tests/...",
        "//tools/...",
    ],
)

flagfall_library(
    name = "version",
    hdrs = ["version.h"],
    visibility = ["//visibility:public"],
)
