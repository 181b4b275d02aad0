// Prints the node signature, as `flagfall bench` does.
#include <iostream>

#include "adjudicator/engine/bench/corpus.h"

int main() { std::cout << flagfall::NodeSignature() << '\n'; }
