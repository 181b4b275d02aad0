load("//third_party:cc.bzl", "flagfall_library")

FILE_READERS = [
    "block_*",
    "containers/*",
]

USERS = [
    "//adjudicator:front_ends",
    "//adjudicator:programs",
    "//adjudicator/formats:__subpackages__",
    "//adjudicator/games:__subpackages__",
    "//adjudicator/report:__subpackages__",
    "//adjudicator/wording:__subpackages__",
]

# Games from bytes in memory. It also compiles to WebAssembly, so it uses no files, threads or
# compression.
flagfall_library(
    name = "readers",
    srcs = glob(
        ["**/*.cc"],
        exclude = FILE_READERS,
    ),
    hdrs = glob(
        ["**/*.h"],
        exclude = FILE_READERS,
    ),
    visibility = USERS,
    deps = [
        "//adjudicator/base:limits",
        "//adjudicator/board",
        "//adjudicator/notation",
        "@system//:absl",
        "@system//:icu",
    ],
)

# Games from files.
flagfall_library(
    name = "formats",
    srcs = glob([pattern + ".cc" for pattern in FILE_READERS]),
    hdrs = glob([pattern + ".h" for pattern in FILE_READERS]),
    linkopts = ["-pthread"],
    visibility = USERS,
    deps = [
        ":readers",
        "//adjudicator/base",
        "//adjudicator/notation",
        "@system//:absl",
        "@system//:archive",
        "@system//:bz2",
        "@system//:zlib",
        "@system//:zstd",
    ],
)
