//! Aligns each of some shapes, projects it, and sends the weights and where its pose puts their shape.

#![no_std]
#![no_main]

firmware::source!(models);
firmware::entry!(main);

/// Everything travels as `f32`, whatever the model's number type.
#[macro_export]
macro_rules! weigh {
    ($model:ident) => {{
        use pliant::Scalar;
        let mut shape: $model::Shape = [Default::default(); $model::LANDMARKS];
        let mut weights = $model::Weights::default();
        for points in firmware::values!(stringify!($model), $model::Points) {
            let pose = $model::ALIGNER.align(points, &mut shape).unwrap();
            $model::PROJECTOR.project(&shape, &mut weights);
            firmware::send(&weights.map(|weight| weight.to_f32() / $model::DEVIATION.to_f32()));
            firmware::send(&pose.transform(shape[1].map(Scalar::to_f32)));
        }
        let nothing = [[f32::NAN; $model::DIMS]; $model::LANDMARKS];
        assert_eq!(
            $model::ALIGNER.align(&nothing, &mut shape),
            Err(pliant::Error::Degenerate)
        );
    }};
}

fn main() {
    models::run();
}
