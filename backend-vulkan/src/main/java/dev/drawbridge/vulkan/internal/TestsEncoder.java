package dev.drawbridge.vulkan.internal;

import static org.lwjgl.vulkan.EXTExtendedDynamicState.vkCmdSetCullModeEXT;
import static org.lwjgl.vulkan.EXTExtendedDynamicState.vkCmdSetDepthCompareOpEXT;
import static org.lwjgl.vulkan.EXTExtendedDynamicState.vkCmdSetDepthTestEnableEXT;
import static org.lwjgl.vulkan.EXTExtendedDynamicState.vkCmdSetDepthWriteEnableEXT;
import static org.lwjgl.vulkan.EXTExtendedDynamicState.vkCmdSetFrontFaceEXT;
import static org.lwjgl.vulkan.EXTExtendedDynamicState.vkCmdSetStencilOpEXT;
import static org.lwjgl.vulkan.EXTExtendedDynamicState.vkCmdSetStencilTestEnableEXT;
import static org.lwjgl.vulkan.VK10.VK_STENCIL_FACE_BACK_BIT;
import static org.lwjgl.vulkan.VK10.VK_STENCIL_FACE_FRONT_AND_BACK;
import static org.lwjgl.vulkan.VK10.VK_STENCIL_FACE_FRONT_BIT;
import static org.lwjgl.vulkan.VK10.vkCmdSetStencilCompareMask;
import static org.lwjgl.vulkan.VK10.vkCmdSetStencilWriteMask;

import dev.drawbridge.Compare;
import dev.drawbridge.DepthStencil;
import dev.drawbridge.Stencil;
import dev.drawbridge.spi.PipelineKey;
import org.lwjgl.vulkan.VkCommandBuffer;

/** Sets what pipelines leave open of the tests and culling: the stencil masks, or with extended dynamic state all. Only changes are encoded. */
final class TestsEncoder {
    private final boolean dynamic;

    /** Says whether {@link #last} is what the command buffer has. */
    private boolean known;

    private final PipelineKey last = new PipelineKey();
    private Stencil front = Stencil.OFF;
    private Stencil back = Stencil.OFF;
    private int cull;
    private int frontFace;
    private int depthCompare;
    private boolean testsDepth;
    private boolean writesDepth;
    private boolean testsStencil;

    TestsEncoder(Gpu gpu) {
        dynamic = gpu.adapter.features.dynamicTests;
    }

    /** Vulkan writes depth only while it tests it. */
    static boolean testsDepth(DepthStencil tests) {
        return tests.depthCompare() != Compare.ALWAYS || tests.writesDepth();
    }

    /** Leaves the masks out, since a pipeline does not know them. */
    static boolean testsStencil(DepthStencil tests) {
        return matters(tests.front()) || matters(tests.back());
    }

    private static boolean matters(Stencil test) {
        return test.compare() != Compare.ALWAYS
                || test.onDepthFail() != Stencil.Op.KEEP
                || test.onPass() != Stencil.Op.KEEP;
    }

    void forget() {
        known = false;
    }

    void set(VkCommandBuffer commands, PipelineKey key) {
        if (known && key.testsAs(last)) {
            return;
        }
        DepthStencil tests = key.depthStencil();
        if (!known || !tests.front().equals(front) || !tests.back().equals(back)) {
            front = tests.front();
            back = tests.back();
            if (front.equals(back)) {
                setStencil(commands, VK_STENCIL_FACE_FRONT_AND_BACK, front);
            } else {
                setStencil(commands, VK_STENCIL_FACE_FRONT_BIT, front);
                setStencil(commands, VK_STENCIL_FACE_BACK_BIT, back);
            }
        }
        if (dynamic) {
            setCulling(commands, Enums.of(key.cull()), Enums.of(key.front()));
            setEnables(commands, tests);
        }
        last.takeTests(key);
        known = true;
    }

    private void setStencil(VkCommandBuffer commands, int faces, Stencil test) {
        vkCmdSetStencilCompareMask(commands, faces, test.compareMask());
        vkCmdSetStencilWriteMask(commands, faces, test.writeMask());
        if (dynamic) {
            vkCmdSetStencilOpEXT(
                    commands,
                    faces,
                    Enums.of(test.onFail()),
                    Enums.of(test.onPass()),
                    Enums.of(test.onDepthFail()),
                    Enums.of(test.compare()));
        }
    }

    private void setCulling(VkCommandBuffer commands, int nextCull, int nextFrontFace) {
        if (!known || cull != nextCull) {
            cull = nextCull;
            vkCmdSetCullModeEXT(commands, cull);
        }
        if (!known || frontFace != nextFrontFace) {
            frontFace = nextFrontFace;
            vkCmdSetFrontFaceEXT(commands, frontFace);
        }
    }

    private void setEnables(VkCommandBuffer commands, DepthStencil tests) {
        if (!known || testsDepth != testsDepth(tests)) {
            testsDepth = testsDepth(tests);
            vkCmdSetDepthTestEnableEXT(commands, testsDepth);
        }
        if (!known || writesDepth != tests.writesDepth()) {
            writesDepth = tests.writesDepth();
            vkCmdSetDepthWriteEnableEXT(commands, writesDepth);
        }
        if (!known || depthCompare != Enums.of(tests.depthCompare())) {
            depthCompare = Enums.of(tests.depthCompare());
            vkCmdSetDepthCompareOpEXT(commands, depthCompare);
        }
        if (!known || testsStencil != testsStencil(tests)) {
            testsStencil = testsStencil(tests);
            vkCmdSetStencilTestEnableEXT(commands, testsStencil);
        }
    }
}
