workspace(name = "flagfall")

load("//third_party:dependencies.bzl", "flagfall_dependencies")

flagfall_dependencies()

local_repository(
    name = "remote_coverage_tools",
    path = "third_party/stub",
)
