//! Generates a shape from each row of weights, projects it, and sends the weights that come back.

#![no_std]
#![no_main]

firmware::source!(models);
firmware::entry!(main);

/// Weights travel as `f32` standard deviations, whatever the model's number type.
#[macro_export]
macro_rules! round_trip {
    ($model:ident) => {{
        use pliant::Scalar;
        let unit = $model::DEVIATION.to_f32();
        for row in firmware::values!("weights", [f32; 3]) {
            let weights = row.map(|weight| Scalar::from_f32(weight * unit));
            let mut shape: $model::Shape = [Default::default(); $model::LANDMARKS];
            let mut found = $model::Weights::default();
            $model::MODEL.generate(&weights, &mut shape);
            $model::PROJECTOR.project(&shape, &mut found);
            firmware::send(&found.map(|weight| weight.to_f32() / unit));

            // The largest shapes there are must not panic.
            for (index, value) in shape.as_flattened_mut().iter_mut().enumerate() {
                *value = Scalar::from_f32(if index % 3 == 0 { 1e9 } else { -1e9 } * row[0]);
            }
            $model::PROJECTOR.project(core::hint::black_box(&shape), &mut found);
            core::hint::black_box(found);
        }
    }};
}

fn main() {
    models::run();
}
