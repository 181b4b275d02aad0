// `flagfall judge --control`: who attacks and guards each square.
#pragma once

#include <string>

#include "adjudicator/board/position.h"
#include "proto/flagfall/v1/commands.pb.h"

namespace flagfall {

std::string DrawControlMap(const Position& pos);
v1::ControlMap ControlMapOf(const Position& pos);

}  // namespace flagfall
