filegroup(
    name = "data",
    srcs = glob(["*.*"]),
    visibility = ["//tests:__subpackages__"],
)
