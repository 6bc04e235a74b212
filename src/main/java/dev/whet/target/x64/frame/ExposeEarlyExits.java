package dev.whet.target.x64.frame;

import dev.whet.ir.Function;

final class ExposeEarlyExits {
    ExposeEarlyExits(Function function, FrameNeeds needs) {}

    void run() {}
}
