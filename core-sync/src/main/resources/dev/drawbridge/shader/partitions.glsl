// What BC6H and BC7 share. The tables hold the numbers of the Khronos Data Format specification.
// A partition puts each texel in a subset, which has two endpoints. One texel of each subset, its anchor, has an index that is one bit shorter.

// For each partition, from the top digit down: the anchors of the third and second of three subsets, the anchor of the second of two,
// and four digits with a bit for each texel in the second of two.
const uint PARTITIONS[64] = uint[](
    0xF3FCCCCu, 0x83F8888u, 0x8FFEEEEu, 0x3FFECC8u, 0xF8FC880u, 0xF3FFEECu, 0x3FFFEC8u, 0x8FFEC80u,
    0xF8FC800u, 0xF8FFFECu, 0xF6FFE80u, 0xF6FE800u, 0xF6FFFE8u, 0xF5FFF00u, 0xF3FFFF0u, 0x83FF000u,
    0xF3FF710u, 0x832008Eu, 0xF887100u, 0x3F208CEu, 0xF32008Cu, 0x8387310u, 0xF683100u, 0x8AF8CCEu,
    0x352088Cu, 0xF883110u, 0x6826666u, 0xA62366Cu, 0xF8817E8u, 0xF580FF0u, 0xAF2718Eu, 0x8F2399Cu,
    0xF8FAAAAu, 0x3FFF0F0u, 0xF365A5Au, 0xA5833CCu, 0xA623C3Cu, 0x8A855AAu, 0x98F9696u, 0xAFFA55Au,
    0x6F273CEu, 0xF3813C8u, 0x8F2324Cu, 0xF523BDCu, 0x3F26996u, 0x6FFC33Cu, 0x6FF9966u, 0x8F60660u,
    0xF360272u, 0x3F204E4u, 0xF564E40u, 0xF582720u, 0xF5FC936u, 0xF8F936Cu, 0xF5239C6u, 0xFA2639Cu,
    0xF5F9336u, 0xFAF9CC6u, 0xF8F817Eu, 0xFDFE718u, 0x3FFCCF0u, 0xFC20FCCu, 0xF327744u, 0x83FEE22u);

// Two bits for each texel.
const uint THREE_SUBSETS[64] = uint[](
    0xAA685050u, 0x6A5A5040u, 0x5A5A4200u, 0x5450A0A8u, 0xA5A50000u, 0xA0A05050u, 0x5555A0A0u, 0x5A5A5050u,
    0xAA550000u, 0xAA555500u, 0xAAAA5500u, 0x90909090u, 0x94949494u, 0xA4A4A4A4u, 0xA9A59450u, 0x2A0A4250u,
    0xA5945040u, 0x0A425054u, 0xA5A5A500u, 0x55A0A0A0u, 0xA8A85454u, 0x6A6A4040u, 0xA4A45000u, 0x1A1A0500u,
    0x0050A4A4u, 0xAAA59090u, 0x14696914u, 0x69691400u, 0xA08585A0u, 0xAA821414u, 0x50A4A450u, 0x6A5A0200u,
    0xA9A58000u, 0x5090A0A8u, 0xA8A09050u, 0x24242424u, 0x00AA5500u, 0x24924924u, 0x24499224u, 0x50A50A50u,
    0x500AA550u, 0xAAAA4444u, 0x66660000u, 0xA5A0A5A0u, 0x50A050A0u, 0x69286928u, 0x44AAAA44u, 0x66666600u,
    0xAA444444u, 0x54A854A8u, 0x95809580u, 0x96969600u, 0xA85454A8u, 0x80959580u, 0xAA141414u, 0x96960000u,
    0xAAAA1414u, 0xA05050A0u, 0xA0A5A5A0u, 0x96000000u, 0x40804080u, 0xA9A8A9A8u, 0xAAAAAA44u, 0x2A4A5254u);

uvec4 block;

void readBlock(uvec2 xy) {
    dbElement element = dbElementAt(xy / 4);
    for (uint word = 0; word < 4; word++) {
        block[word] = dbElementBytes(element, 4 * word, 4);
    }
}

uint bitsAt(uint at, uint count) {
    uint spilled = at % 32 == 0 ? 0 : block[(at / 32 + 1) % 4] << (32 - at % 32);
    return (block[at / 32 % 4] >> (at % 32) | spilled) & (1u << count) - 1;
}

uint subsetOf(uint texel, uint subsets, uint shape) {
    return subsets == 1 ? 0 : subsets == 2 ? PARTITIONS[shape] >> texel & 1 : THREE_SUBSETS[shape] >> (2 * texel) & 3;
}

// Returns the share of the second endpoint, in 64ths, from the indices that start at a bit.
uint weightOf(uint texel, uint subsets, uint shape, uint start, uint bits) {
    uint row = PARTITIONS[shape];
    uint anchors = 1u | (subsets == 1 ? 0 : subsets == 2 ? 1u << (row >> 16 & 15) : 1u << (row >> 20 & 15) | 1u << (row >> 24));
    uint index = bitsAt(start + texel * bits - bitCount(anchors & (1u << texel) - 1), bits - (anchors >> texel & 1));
    uint last = (1u << bits) - 1;
    return (64 * index + last / 2) / last;
}
