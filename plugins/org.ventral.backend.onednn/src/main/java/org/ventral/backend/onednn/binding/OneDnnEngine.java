package org.ventral.backend.onednn.binding;

import java.util.List;
import java.util.function.ToIntFunction;
import org.apache.commons.lang3.ArrayUtils;
import org.bytedeco.dnnl.dnnl_engine;
import org.bytedeco.dnnl.dnnl_exec_arg_t;
import org.bytedeco.dnnl.dnnl_memory;
import org.bytedeco.dnnl.dnnl_memory_desc;
import org.bytedeco.dnnl.dnnl_post_ops;
import org.bytedeco.dnnl.dnnl_primitive;
import org.bytedeco.dnnl.dnnl_primitive_attr;
import org.bytedeco.dnnl.dnnl_primitive_desc;
import org.bytedeco.dnnl.dnnl_stream;
import org.bytedeco.dnnl.global.dnnl;
import org.bytedeco.javacpp.Pointer;
import org.jspecify.annotations.Nullable;
import org.ventral.model.operation.Pooling;
import org.ventral.model.operation.Window;
import org.ventral.model.spec.Shape;

/** Creates memory descriptors and primitives  on any thread. All of them belong to its arena. */
public final class OneDnnEngine {
    private static final long[] NO_DILATION = {0, 0};

    private final NativeArena arena;
    private final dnnl_engine engine = new dnnl_engine();

    /** The operands of a convolution. */
    public record ConvolutionDescriptor(
            MemoryDescriptor input, MemoryDescriptor kernel, MemoryDescriptor output, Window window) {}

    /** What a primitive does with its result: it adds the destination's old values, and then applies a ReLU. */
    public record PostOps(boolean accumulates, boolean hasRelu) {
        public static final PostOps NONE = new PostOps(false, false);
    }

    public OneDnnEngine(NativeArena arena) {
        this.arena = arena;
        checkStatus(dnnl.dnnl_engine_create(engine, dnnl.dnnl_cpu, 0));
        arena.addCloseAction(() -> dnnl.dnnl_engine_destroy(engine));
    }

    /** Floats by image, row, column and channel. */
    public MemoryDescriptor describeImages(Shape shape, int imageCount) {
        return describeMemory(
                dnnl.dnnl_f32, dnnl.dnnl_nhwc, imageCount, shape.channels(), shape.height(), shape.width());
    }

    /** Floats by channel, row and column. */
    public MemoryDescriptor describeChannelsFirstImage(Shape shape) {
        return describeMemory(dnnl.dnnl_f32, dnnl.dnnl_nchw, 1, shape.channels(), shape.height(), shape.width());
    }

    /** Floats by block of 8 channels, row, column and channel in the block. */
    public MemoryDescriptor describeBlockedImage(Shape shape) {
        return describeMemory(dnnl.dnnl_f32, dnnl.dnnl_nChw8c, 1, shape.channels(), shape.height(), shape.width());
    }

    /** Floats with any {@code strides} that do not overlap. */
    public MemoryDescriptor describeTensor(long[] dimensions, long... strides) {
        dnnl_memory_desc descriptor = new dnnl_memory_desc();
        checkStatus(dnnl.dnnl_memory_desc_create_with_strides(
                descriptor, dimensions.length, dimensions, dnnl.dnnl_f32, strides));
        arena.addCloseAction(() -> dnnl.dnnl_memory_desc_destroy(descriptor));
        return new MemoryDescriptor(descriptor);
    }

    /** Unsigned bytes by row, column and channel. */
    public MemoryDescriptor describeByteImage(Shape shape) {
        return describeMemory(dnnl.dnnl_u8, dnnl.dnnl_nhwc, 1, shape.channels(), shape.height(), shape.width());
    }

    /** A kernel by row, column, input channel and output channel. */
    public MemoryDescriptor describeKernel(Window window, int inputChannelCount, int outputChannelCount) {
        return describeMemory(
                dnnl.dnnl_f32,
                dnnl.dnnl_hwio,
                outputChannelCount,
                inputChannelCount,
                window.vertical().size(),
                window.horizontal().size());
    }

    /** A kernel in whichever memory format the primitive chooses. */
    public MemoryDescriptor describeOpaqueKernel(Window window, int inputChannelCount, int outputChannelCount) {
        return describeMemory(
                dnnl.dnnl_f32,
                dnnl.dnnl_format_tag_any,
                outputChannelCount,
                inputChannelCount,
                window.vertical().size(),
                window.horizontal().size());
    }

    /** Operands: source, destination. */
    public OneDnnPrimitive createReorder(MemoryDescriptor source, MemoryDescriptor destination, boolean accumulates) {
        return createPrimitive(
                createDescriptor(descriptor -> dnnl.dnnl_reorder_primitive_desc_create(
                        descriptor,
                        source.descriptor,
                        engine,
                        destination.descriptor,
                        engine,
                        createAttributes(new PostOps(accumulates, false)))),
                dnnl.DNNL_ARG_FROM,
                dnnl.DNNL_ARG_TO);
    }

    /** Adds a bias to each channel of one image. Operands: source, bias, destination, which may be the source. */
    public OneDnnPrimitive createBiasAddition(Shape shape, boolean hasRelu) {
        dnnl_memory_desc image = describeImages(shape, 1).descriptor;
        dnnl_memory_desc bias = describeImages(Shape.ofVector(shape.channels()), 1).descriptor;
        return createPrimitive(
                createDescriptor(descriptor -> dnnl.dnnl_binary_primitive_desc_create(
                        descriptor,
                        engine,
                        dnnl.dnnl_binary_add,
                        image,
                        bias,
                        image,
                        createAttributes(new PostOps(false, hasRelu)))),
                dnnl.DNNL_ARG_SRC_0,
                dnnl.DNNL_ARG_SRC_1,
                dnnl.DNNL_ARG_DST);
    }

    /** Operands: input, kernel, output. */
    public OneDnnPrimitive createForward(ConvolutionDescriptor convolution) {
        return createPrimitive(
                describeForward(convolution, null, PostOps.NONE),
                dnnl.DNNL_ARG_SRC,
                dnnl.DNNL_ARG_WEIGHTS,
                dnnl.DNNL_ARG_DST);
    }

    /** Operands: input, kernel, output, bias. */
    public OneDnnPrimitive createFusedForward(ConvolutionDescriptor convolution, int filterCount, PostOps postOps) {
        return createPrimitive(
                describeForward(
                        convolution, describeMemory(dnnl.dnnl_f32, dnnl.dnnl_a, filterCount).descriptor, postOps),
                dnnl.DNNL_ARG_SRC,
                dnnl.DNNL_ARG_WEIGHTS,
                dnnl.DNNL_ARG_DST,
                dnnl.DNNL_ARG_BIAS);
    }

    /** Operands: the input's gradient, kernel, the output's gradient. */
    public OneDnnPrimitive createBackwardData(ConvolutionDescriptor convolution) {
        long[] paddings = toLongs(convolution.window.getPaddings());
        return createPrimitive(
                createDescriptor(descriptor -> dnnl.dnnl_convolution_backward_data_primitive_desc_create(
                        descriptor,
                        engine,
                        dnnl.dnnl_convolution_direct,
                        convolution.input.descriptor,
                        convolution.kernel.descriptor,
                        convolution.output.descriptor,
                        toLongs(convolution.window.getStrides()),
                        NO_DILATION,
                        paddings,
                        paddings,
                        describeForward(convolution, null, PostOps.NONE),
                        createAttributes(PostOps.NONE))),
                dnnl.DNNL_ARG_DIFF_SRC,
                dnnl.DNNL_ARG_WEIGHTS,
                dnnl.DNNL_ARG_DIFF_DST);
    }

    /** Operands: input, the kernel's gradient, the output's gradient. */
    public OneDnnPrimitive createBackwardWeights(ConvolutionDescriptor convolution) {
        long[] paddings = toLongs(convolution.window.getPaddings());
        return createPrimitive(
                createDescriptor(descriptor -> dnnl.dnnl_convolution_backward_weights_primitive_desc_create(
                        descriptor,
                        engine,
                        dnnl.dnnl_convolution_direct,
                        convolution.input.descriptor,
                        convolution.kernel.descriptor,
                        null,
                        convolution.output.descriptor,
                        toLongs(convolution.window.getStrides()),
                        NO_DILATION,
                        paddings,
                        paddings,
                        describeForward(convolution, null, PostOps.NONE),
                        createAttributes(PostOps.NONE))),
                dnnl.DNNL_ARG_SRC,
                dnnl.DNNL_ARG_DIFF_WEIGHTS,
                dnnl.DNNL_ARG_DIFF_DST);
    }

    /** For one image. Operands: input, output, and the positions of the maxima, which are empty unless {@code isTraining}. */
    public OneDnnPrimitive createPoolingForward(Pooling pooling, Shape input, boolean isTraining) {
        return createPrimitive(
                describePooling(pooling, input, isTraining),
                dnnl.DNNL_ARG_SRC,
                dnnl.DNNL_ARG_DST,
                dnnl.DNNL_ARG_WORKSPACE);
    }

    /** For one image. Operands: the input's gradient, the output's gradient, the positions of the maxima. */
    public OneDnnPrimitive createPoolingBackward(Pooling pooling, Shape input) {
        Window window = pooling.window();
        long[] paddings = toLongs(window.getPaddings());
        return createPrimitive(
                createDescriptor(descriptor -> dnnl.dnnl_pooling_backward_primitive_desc_create(
                        descriptor,
                        engine,
                        getAlgorithm(pooling),
                        describeImages(input, 1).descriptor,
                        describeImages(pooling.getOutputShape(List.of(input)), 1).descriptor,
                        toLongs(window.getStrides()),
                        toLongs(window.getSizes()),
                        NO_DILATION,
                        paddings,
                        paddings,
                        describePooling(pooling, input, true),
                        createAttributes(PostOps.NONE))),
                dnnl.DNNL_ARG_DIFF_SRC,
                dnnl.DNNL_ARG_DIFF_DST,
                dnnl.DNNL_ARG_WORKSPACE);
    }

    static void checkStatus(int status) {
        if (status != dnnl.dnnl_success) {
            throw new IllegalStateException("oneDNN failed with status " + status);
        }
    }

    private dnnl_primitive_desc describeForward(
            ConvolutionDescriptor convolution, @Nullable dnnl_memory_desc bias, PostOps postOps) {
        long[] paddings = toLongs(convolution.window.getPaddings());
        return createDescriptor(descriptor -> dnnl.dnnl_convolution_forward_primitive_desc_create(
                descriptor,
                engine,
                bias == null ? dnnl.dnnl_forward_training : dnnl.dnnl_forward_inference,
                dnnl.dnnl_convolution_direct,
                convolution.input.descriptor,
                convolution.kernel.descriptor,
                bias,
                convolution.output.descriptor,
                toLongs(convolution.window.getStrides()),
                NO_DILATION,
                paddings,
                paddings,
                createAttributes(postOps)));
    }

    private dnnl_primitive_desc describePooling(Pooling pooling, Shape input, boolean isTraining) {
        Window window = pooling.window();
        long[] paddings = toLongs(window.getPaddings());
        return createDescriptor(descriptor -> dnnl.dnnl_pooling_forward_primitive_desc_create(
                descriptor,
                engine,
                isTraining ? dnnl.dnnl_forward_training : dnnl.dnnl_forward_inference,
                getAlgorithm(pooling),
                describeImages(input, 1).descriptor,
                describeImages(pooling.getOutputShape(List.of(input)), 1).descriptor,
                toLongs(window.getStrides()),
                toLongs(window.getSizes()),
                NO_DILATION,
                paddings,
                paddings,
                createAttributes(PostOps.NONE)));
    }

    private static int getAlgorithm(Pooling pooling) {
        return pooling.reduction() == Pooling.Reduction.MAX
                ? dnnl.dnnl_pooling_max
                : dnnl.dnnl_pooling_avg_include_padding;
    }

    private static long[] toLongs(List<Integer> values) {
        return values.stream().mapToLong(Integer::longValue).toArray();
    }

    private MemoryDescriptor describeMemory(int type, int order, long... dimensions) {
        dnnl_memory_desc descriptor = new dnnl_memory_desc();
        checkStatus(dnnl.dnnl_memory_desc_create_with_tag(descriptor, dimensions.length, dimensions, type, order));
        arena.addCloseAction(() -> dnnl.dnnl_memory_desc_destroy(descriptor));
        return new MemoryDescriptor(descriptor);
    }

    /** With oneDNN's own scratchpad, a primitive could run only on the thread that created it. */
    private dnnl_primitive_attr createAttributes(PostOps postOps) {
        dnnl_primitive_attr attributes = new dnnl_primitive_attr();
        checkStatus(dnnl.dnnl_primitive_attr_create(attributes));
        arena.addCloseAction(() -> dnnl.dnnl_primitive_attr_destroy(attributes));
        checkStatus(dnnl.dnnl_primitive_attr_set_scratchpad_mode(attributes, dnnl.dnnl_scratchpad_mode_user));
        dnnl_post_ops chain = new dnnl_post_ops();
        checkStatus(dnnl.dnnl_post_ops_create(chain));
        arena.addCloseAction(() -> dnnl.dnnl_post_ops_destroy(chain));
        if (postOps.accumulates) {
            checkStatus(dnnl.dnnl_post_ops_append_sum(chain, 1, 0, dnnl.dnnl_data_type_undef));
        }
        if (postOps.hasRelu) {
            checkStatus(dnnl.dnnl_post_ops_append_eltwise(chain, dnnl.dnnl_eltwise_relu, 0, 0));
        }
        checkStatus(dnnl.dnnl_primitive_attr_set_post_ops(attributes, chain));
        return attributes;
    }

    private dnnl_primitive_desc createDescriptor(ToIntFunction<dnnl_primitive_desc> create) {
        dnnl_primitive_desc descriptor = new dnnl_primitive_desc();
        checkStatus(create.applyAsInt(descriptor));
        arena.addCloseAction(() -> dnnl.dnnl_primitive_desc_destroy(descriptor));
        return descriptor;
    }

    private OneDnnPrimitive createPrimitive(dnnl_primitive_desc descriptor, int... roles) {
        dnnl_primitive primitive = new dnnl_primitive();
        checkStatus(dnnl.dnnl_primitive_create(primitive, descriptor));
        arena.addCloseAction(() -> dnnl.dnnl_primitive_destroy(primitive));
        dnnl_stream stream = new dnnl_stream();
        checkStatus(dnnl.dnnl_stream_create(stream, engine, dnnl.dnnl_stream_default_flags));
        arena.addCloseAction(() -> dnnl.dnnl_stream_destroy(stream));

        int count = roles.length + 1;
        NativeFloats argumentMemory =
                arena.allocateFloats((long) count * Pointer.sizeof(dnnl_exec_arg_t.class) / Float.BYTES);
        dnnl_exec_arg_t arguments = new dnnl_exec_arg_t(argumentMemory.getPointer()).capacity(count);
        OneDnnPrimitive.Operand[] operands = new OneDnnPrimitive.Operand[roles.length];
        for (int i = 0; i < roles.length; i++) {
            operands[i] = createOperand(descriptor, roles[i]);
            arguments.position(i).arg(roles[i]).memory(operands[i].memory());
        }
        OneDnnPrimitive.Operand scratch = createOperand(descriptor, dnnl.DNNL_ARG_SCRATCHPAD);
        // The kernel gradient of a strided 1 x 1 convolution overruns the scratchpad size that oneDNN reports: it pads
        // fewer input channels to a whole vector, of up to 16 floats. Untouched pages are never committed.
        long scratchLength = scratch.floatCount();
        if (ArrayUtils.contains(roles, dnnl.DNNL_ARG_DIFF_WEIGHTS)) {
            // The limit is 16 floats for each of 2048 x 2048 pixels: the largest input at stride 2.
            scratchLength += Math.min(15 * scratchLength, 16L << 22);
        }
        checkStatus(dnnl.dnnl_memory_set_data_handle(
                scratch.memory(), arena.allocateFloats(scratchLength).getPointer()));
        arguments.position(roles.length).arg(dnnl.DNNL_ARG_SCRATCHPAD).memory(scratch.memory());
        return new OneDnnPrimitive(primitive, stream, arguments.position(0), operands);
    }

    private OneDnnPrimitive.Operand createOperand(dnnl_primitive_desc descriptor, int role) {
        MemoryDescriptor layout =
                new MemoryDescriptor(dnnl.dnnl_primitive_desc_query_md(descriptor, dnnl.dnnl_query_exec_arg_md, role));
        dnnl_memory memory = new dnnl_memory();
        checkStatus(dnnl.dnnl_memory_create(memory, layout.descriptor, engine, null));
        arena.addCloseAction(() -> dnnl.dnnl_memory_destroy(memory));
        return new OneDnnPrimitive.Operand(memory, layout, layout.getFloatCount());
    }
}
