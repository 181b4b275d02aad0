load("//third_party:cc.bzl", "flagfall_library")

package(default_visibility = [
    "//adjudicator:programs",
    "//adjudicator/engine:__subpackages__",
    "//adjudicator/rules:__subpackages__",
])

flagfall_library(
    name = "win_search",
    srcs = [
        "control_map.cc",
        "move_order.cc",
        "solution.cc",
        "win_search.cc",
    ],
    hdrs = [
        "control_map.h",
        "move_order.h",
        "solution.h",
        "win_search.h",
    ],
    deps = [
        "//adjudicator/base:limits",
        "//adjudicator/board",
        "//adjudicator/material",
    ],
)

flagfall_library(
    name = "tablebase",
    srcs = [
        "label_table.cc",
        "material_class.cc",
        "tablebase.cc",
        "unmoves.cc",
    ],
    hdrs = [
        "label.h",
        "label_table.h",
        "material_class.h",
        "tablebase.h",
        "unmoves.h",
    ],
    deps = [
        "//adjudicator/board",
        "//adjudicator/notation",
        "//third_party:absl",
    ],
)
