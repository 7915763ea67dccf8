// Moves the channels of two 16-bit texels between the guest's order and the device's. In the order of ChannelOrder.
const uint SAME = 0, SWAP_565 = 1, SWAP_5551 = 2, ROTATE_4444 = 3, SWAP_AND_ROTATE_4444 = 4;

uint swapFields(uint pair, uint lowField, uint distance) {
    uint low = lowField * 0x10001u;
    return pair & ~(low | low << distance) | (pair & low) << distance | pair >> distance & low;
}

uint swapRedAndBlue(uint pair, uint order) {
    switch (order) {
        case SWAP_565: return swapFields(pair, 0x1F, 11);
        case SWAP_5551: return swapFields(pair, 0x1F, 10);
        case SWAP_AND_ROTATE_4444: return swapFields(pair, 0xF, 8);
        default: return pair;
    }
}

uint toDeviceOrder(uint pair, uint order) {
    uint swapped = swapRedAndBlue(pair, order);
    return order >= ROTATE_4444 ? swapped << 4 & 0xFFF0FFF0u | swapped >> 12 & 0x000F000Fu : swapped;
}

uint toGuestOrder(uint pair, uint order) {
    return swapRedAndBlue(order >= ROTATE_4444 ? pair >> 4 & 0x0FFF0FFFu | pair << 12 & 0xF000F000u : pair, order);
}
