load("//third_party:cc.bzl", "flagfall_library")

FILE_READERS = [
    "block_reader*",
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
        "//adjudicator/base:converter",
        "//adjudicator/base:limits",
        "//adjudicator/base:status",
        "//adjudicator/board",
        "//adjudicator/notation",
        "//third_party:absl",
        "//third_party:rapidjson",
    ],
)

flagfall_library(
    name = "decompressor",
    srcs = ["containers/decompressor.cc"],
    hdrs = ["containers/decompressor.h"],
    visibility = USERS,
    deps = [
        "//adjudicator/base:limits",
        "//third_party:absl",
        "//third_party:bz2",
        "//third_party:zlib",
        "//third_party:zstd",
    ],
)

# Games from files.
flagfall_library(
    name = "formats",
    srcs = glob(
        [pattern + ".cc" for pattern in FILE_READERS],
        exclude = ["containers/decompressor.cc"],
    ),
    hdrs = glob(
        [pattern + ".h" for pattern in FILE_READERS],
        exclude = ["containers/decompressor.h"],
    ),
    linkopts = ["-pthread"],
    visibility = USERS,
    deps = [
        ":decompressor",
        ":readers",
        "//adjudicator/base",
        "//third_party:absl",
        "//third_party:archive",
        "//third_party:bz2",
        "//third_party:zlib",
        "//third_party:zstd",
    ],
)
