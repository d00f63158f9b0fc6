//! The report as text. `cargo xtask check-report` tests it in a browser.

use pliant_tools::Result;
use pliant_tools::data::Dataset;
use pliant_tools::emit::{Scalar, emit};
use pliant_tools::model::{Kind, Model};
use pliant_tools::report::report;
use pliant_tools::synth::{Lamp, Worm};
use pliant_tools::train::{Options, train};

fn trained(data: &Dataset, kind: Kind) -> Result<Model> {
    let mut options = Options::default();
    options.kind = Some(kind);
    Ok(train(data, &options)?.model)
}

#[test]
fn sections_appear_where_they_apply() -> Result<()> {
    let lamps = Lamp::default().sample(40, 1)?;
    for kind in Kind::ALL {
        let model = trained(&lamps, kind)?;
        let page = report(&model, "lamp", None)?;
        assert_eq!(page, report(&model, "lamp", None)?);
        assert_eq!(page.matches("type=\"range\"").count(), model.modes());
        assert_eq!(page.contains("Pivot tree"), kind == Kind::Hybrid);
        assert!(!page.contains("Worst-fitting"));
        let held_out = format!("<dd>{:.2}%</dd>", model.training.held_out_error.unwrap());
        for expected in [
            &held_out,
            "Variance by mode",
            ">elbow_angle<",
            "Device costs",
        ] {
            assert!(page.contains(expected), "{kind}: {expected}");
        }
        let cycles = emit(&model, Scalar::I16)?.costs[0].cycles;
        assert!(page.contains(&format!("<td>M0+</td><td>{cycles}</td>")));
        assert!(!page.contains("NaN") && !page.contains("://"));
    }
    Ok(())
}

#[test]
fn the_worst_shape_comes_first_whatever_its_size_or_gaps() -> Result<()> {
    let model = trained(&Lamp::default().sample(40, 1)?, Kind::Hybrid)?;
    let mut lamps = Lamp::default().sample(30, 2)?;
    let mut shapes: Vec<&mut [f64]> = lamps.shapes.values_mut().chunks_mut(20).collect();
    shapes[16][0] -= 0.2;
    shapes[3].iter_mut().for_each(|value| *value *= 1000.0);
    shapes[5][8..10].fill(f64::NAN);
    shapes[9].fill(f64::NAN);

    let page = report(&model, "lamp", Some(&lamps))?;
    let first = page.split("class=\"place\">").nth(1).unwrap();
    assert!(first.starts_with("shape 17<"), "{}", &first[..20]);
    assert!(page.contains("fitted to 29 shapes") && page.contains("1 more could not"));

    let reordered = lamps.select_landmarks(&[9, 8, 7, 6, 5, 4, 3, 2, 1, 0])?;
    assert!(page == report(&model, "lamp", Some(&reordered))?);
    Ok(())
}

#[test]
fn users_text_stays_text() -> Result<()> {
    const HOSTILE: &str = "</script><b id=\"x\"><!--";
    let mut lamps = Lamp::default().sample(20, 1)?;
    HOSTILE.clone_into(&mut lamps.names[4]);
    HOSTILE.clone_into(&mut lamps.columns[0].name);
    let page = report(&trained(&lamps, Kind::Hybrid)?, HOSTILE, Some(&lamps))?;
    assert_eq!(page.matches("</script>").count(), 2);
    assert!(!page.contains("<b id") && !page.contains("<!--"));
    Ok(())
}

#[test]
fn other_landmarks_and_huge_models_are_refused() -> Result<()> {
    let mut model = trained(&Lamp::default().sample(20, 1)?, Kind::Linear)?;
    let worms = Worm::default().sample(5, 1)?;
    let error = report(&model, "lamp", Some(&worms)).unwrap_err();
    assert!(error.message().contains("have 20 landmarks"), "{error}");
    model.mean = vec![0.0; 2_000_000];
    let error = report(&model, "lamp", None).unwrap_err();
    assert!(error.message().contains("a report can hold"), "{error}");
    Ok(())
}
