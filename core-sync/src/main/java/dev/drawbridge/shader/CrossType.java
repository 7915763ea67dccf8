package dev.drawbridge.shader;

import static org.lwjgl.util.spvc.Spvc.SPVC_BASETYPE_BOOLEAN;
import static org.lwjgl.util.spvc.Spvc.SPVC_BASETYPE_IMAGE;
import static org.lwjgl.util.spvc.Spvc.SPVC_BASETYPE_INT16;
import static org.lwjgl.util.spvc.Spvc.SPVC_BASETYPE_INT32;
import static org.lwjgl.util.spvc.Spvc.SPVC_BASETYPE_INT64;
import static org.lwjgl.util.spvc.Spvc.SPVC_BASETYPE_INT8;
import static org.lwjgl.util.spvc.Spvc.SPVC_BASETYPE_SAMPLED_IMAGE;
import static org.lwjgl.util.spvc.Spvc.SPVC_BASETYPE_UINT16;
import static org.lwjgl.util.spvc.Spvc.SPVC_BASETYPE_UINT32;
import static org.lwjgl.util.spvc.Spvc.SPVC_BASETYPE_UINT64;
import static org.lwjgl.util.spvc.Spvc.SPVC_BASETYPE_UINT8;
import static org.lwjgl.util.spvc.Spvc.spvc_type_array_dimension_is_literal;
import static org.lwjgl.util.spvc.Spvc.spvc_type_get_array_dimension;
import static org.lwjgl.util.spvc.Spvc.spvc_type_get_base_type_id;
import static org.lwjgl.util.spvc.Spvc.spvc_type_get_basetype;
import static org.lwjgl.util.spvc.Spvc.spvc_type_get_bit_width;
import static org.lwjgl.util.spvc.Spvc.spvc_type_get_columns;
import static org.lwjgl.util.spvc.Spvc.spvc_type_get_image_arrayed;
import static org.lwjgl.util.spvc.Spvc.spvc_type_get_image_dimension;
import static org.lwjgl.util.spvc.Spvc.spvc_type_get_image_is_depth;
import static org.lwjgl.util.spvc.Spvc.spvc_type_get_image_multisampled;
import static org.lwjgl.util.spvc.Spvc.spvc_type_get_image_sampled_type;
import static org.lwjgl.util.spvc.Spvc.spvc_type_get_image_storage_format;
import static org.lwjgl.util.spvc.Spvc.spvc_type_get_member_type;
import static org.lwjgl.util.spvc.Spvc.spvc_type_get_num_array_dimensions;
import static org.lwjgl.util.spvc.Spvc.spvc_type_get_num_member_types;
import static org.lwjgl.util.spvc.Spvc.spvc_type_get_vector_size;

import dev.drawbridge.format.Scalar;

/** A type in a {@link CrossModule}. A pointer or an array answers for what it holds. */
record CrossType(CrossModule module, long handle) {
    /** Beyond every limit, and small enough that a product of two cannot overflow. */
    static final long HUGE = 1L << 30;

    int id() {
        return spvc_type_get_base_type_id(handle);
    }

    boolean isArray() {
        return spvc_type_get_num_array_dimensions(handle) != 0;
    }

    /** Returns 1 unless it is an array, and 0 for an array whose length is no plain constant. */
    long elements() {
        long elements = 1;
        for (int i = 0; i < spvc_type_get_num_array_dimensions(handle); i++) {
            int length = spvc_type_array_dimension_is_literal(handle, i) ? spvc_type_get_array_dimension(handle, i) : 0;
            elements = Math.min(HUGE, elements * Integer.toUnsignedLong(length));
        }
        return elements;
    }

    int members() {
        return spvc_type_get_num_member_types(handle);
    }

    CrossType member(int index) {
        return module.type(spvc_type_get_member_type(handle, index));
    }

    int columns() {
        return spvc_type_get_columns(handle);
    }

    int components() {
        return spvc_type_get_vector_size(handle);
    }

    /** A boolean counts as a word. */
    int componentBytes() {
        return spvc_type_get_basetype(handle) == SPVC_BASETYPE_BOOLEAN
                ? Integer.BYTES
                : spvc_type_get_bit_width(handle) / Byte.SIZE;
    }

    /** Returns the kind of number in a scalar, vector, matrix or image. */
    Scalar scalar() {
        return switch (spvc_type_get_basetype(handle)) {
            case SPVC_BASETYPE_IMAGE, SPVC_BASETYPE_SAMPLED_IMAGE ->
                module.type(spvc_type_get_image_sampled_type(handle)).scalar();
            case SPVC_BASETYPE_INT8, SPVC_BASETYPE_INT16, SPVC_BASETYPE_INT32, SPVC_BASETYPE_INT64 -> Scalar.SINT;
            case SPVC_BASETYPE_UINT8, SPVC_BASETYPE_UINT16, SPVC_BASETYPE_UINT32, SPVC_BASETYPE_UINT64 -> Scalar.UINT;
            default -> Scalar.FLOAT;
        };
    }

    /** Returns an image's {@code SpvDim}. */
    int dimension() {
        return spvc_type_get_image_dimension(handle);
    }

    boolean isLayered() {
        return spvc_type_get_image_arrayed(handle);
    }

    boolean isMultisampled() {
        return spvc_type_get_image_multisampled(handle);
    }

    boolean isShadow() {
        return spvc_type_get_image_is_depth(handle);
    }

    /** Returns a storage image's {@code SpvImageFormat}. */
    int imageFormat() {
        return spvc_type_get_image_storage_format(handle);
    }
}
